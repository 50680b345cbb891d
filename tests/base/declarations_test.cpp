#include "base/declarations.h"

#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(declarations_test)

std::string differing(const std::string& one, const std::string& other) {
  return join(layouts_that_differ(one, other), " ");
}

BOOST_AUTO_TEST_CASE(what_moves_or_resizes_a_member_is_a_difference) {
  BOOST_TEST(differing("typedef std::string name;", "typedef std::string_view name;") == "name");
  BOOST_TEST(differing("namespace n { using T = A<int>; }", "namespace n { using T = B<int>; }") == "n::T");
  BOOST_TEST(differing("namespace n { using boost::optional; }", "namespace n { using std::optional; }") ==
             "n::optional");
  BOOST_TEST(differing("struct S { int a; };", "struct S { int a; bool b = true; };") == "S");
  BOOST_TEST(differing("typedef struct { int a; } S;", "typedef struct { long a; } S;") == "S");
  BOOST_TEST(differing("struct S { int a; };", "struct alignas(16) S { int a; };") == "S");
  BOOST_TEST(differing("class S { public: int a; };", "class S { virtual void f(); public: int a; };") == "S");
  BOOST_TEST(differing("struct S { void (*f)(); };", "struct S { std::function<void()> f; };") == "S");
  BOOST_TEST(differing("struct S { S() : a{1} {} int a; };", "struct S { S() : a{1} {} long a; };") == "S");
  BOOST_TEST(differing("const int kSize = 2;", "inline constexpr int kSize = 4;") == "kSize");
  BOOST_TEST(differing("enum E { a, b };", "enum E : char { a, b };") == "E");
}

BOOST_AUTO_TEST_CASE(functions_and_new_names_are_none) {
  BOOST_TEST(
      differing("struct S { int a; int f() const throw() { return 1; } };",
                "struct [[nodiscard]] S final { int a; constexpr int f() const noexcept { if constexpr (1) return 2; }"
                "void g(std::string_view); static inline int b; }; using New = int;") == "");
  BOOST_TEST(differing("static const int kSize = 2;", "inline constexpr int kSize = 2;") == "");
}

BOOST_AUTO_TEST_CASE(a_librarys_type_counts_only_if_the_project_names_it) {
  const std::string library = "# 1 \"/usr/include/lib.h\" 1 3 4\n";
  const std::string own_class = library + "namespace lib { class view { char* p; }; }\n# 2 \"a.cu\" 2\n";
  const std::string alias = library + "namespace lib { using view = std::string_view; }\n# 2 \"a.cu\" 2\n";
  BOOST_TEST(differing(own_class, alias) == "");
  BOOST_TEST(differing(own_class + "lib::view v;", alias + "lib::view v;") == "lib::view");
}

BOOST_AUTO_TEST_CASE(only_a_definition_at_global_scope_is_a_global_function) {
  BOOST_TEST(defines_global_function("extern \"C\" { inline int f(void) { return g(); } }", "f"));
  BOOST_TEST(!defines_global_function("int f(); namespace n { int f() {} } struct S { int f(); }; int S::f() {}", "f"));
}

BOOST_AUTO_TEST_CASE(so_does_one_inside_a_type_that_it_names) {
  const auto with = [](const std::string& type) {
    return "# 1 \"/l/lib.h\" 1 3\nusing ticket = " + type +
           "; struct Options { ticket t; };\n# 2 \"a.cu\" 2\nOptions o;";
  };
  BOOST_TEST(differing(with("int"), with("long")) == "ticket");
}

BOOST_AUTO_TEST_CASE(only_the_real_toolkit_and_standard_library_are_left_out) {
  const auto in = [](const std::string& marker) {
    const std::string start = "# 1 \"/cuda/include/crt/host_defines.h\" 1\n# 1 " + marker + "\n";
    return differing(start + "using T = int;\n# 1 \"a.cu\"\nT t;", start + "using T = long;\n# 1 \"a.cu\"\nT t;");
  };
  BOOST_TEST(in("\"/cuda/include/thrust/t.h\" 1") == "");
  BOOST_TEST(in("\"/cuda/include/driver_types.h\" 1") == "");
  BOOST_TEST(in("\"/usr/include/c++/12/t.h\" 1 3") == "");
  BOOST_TEST(in("\"/home/me/c++/1/include/cuda/t.h\" 1") == "T");
}

BOOST_AUTO_TEST_CASE(a_marker_of_line_zero_is_no_part_of_a_declaration) {
  const std::string source = "# 1 \"a.cu\"\nstruct S { int n; };\nS s;\n";
  BOOST_TEST(differing(source, "# 0 \"<command-line>\" 2\n" + source) == "");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
