#include "facts/supplied_headers.h"
#include "policies/source/successors.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(legacy_api_test)

BOOST_AUTO_TEST_CASE(a_removed_call_becomes_its_successor_on_cuda_13_only) {
  const std::string error = "a.cu(3): error: identifier \"cudaThreadExit\" is undefined";
  Bench bench("legacy-api");
  BOOST_TEST(bench.repaired("-c a.cu", error) == "-Icompat/wrappers -c a.cu -DNVCC_SHIM_SUPPLY_cudaThreadExit");
  BOOST_TEST(bench.review("-shared a.o").empty());
  bench.facts.undefined = {"cudaThreadExit"};
  BOOST_TEST(proposes<Bind>(bench.review("-shared a.o")));
  BOOST_TEST(proposes<Bind>(bench.recover("a.o", "undefined reference to `cudaThreadExit'")));
  bench.facts.cuda.major = 12;
  BOOST_TEST(bench.recover("-c a.cu", error).empty());
}

BOOST_AUTO_TEST_CASE(the_severity_counts_and_the_name_of_the_file_does_not) {
  Bench bench("legacy-api");
  BOOST_TEST(bench.repaired("warnings.cu", "warnings.cu(3): error: identifier \"cudaThreadExit\" is undefined") ==
             "-Icompat/wrappers warnings.cu -DNVCC_SHIM_SUPPLY_cudaThreadExit");
  BOOST_TEST(
      bench.recover("error.c", "error.c:3:1: warning: implicit declaration of function 'cudaThreadExit'").empty());
}

BOOST_AUTO_TEST_CASE(each_part_that_the_table_names_is_in_a_supplied_header) {
  using enum Successor::Kind;
  for (const Successor& entry : all_successors()) {
    if (entry.kind != Call && entry.kind != OldForm && entry.kind != OldHostForm && entry.kind != Library) continue;
    const std::string part = "NVCC_SHIM_SUPPLY_" + std::string(entry.kind == Library ? entry.part : entry.name);
    const std::string name(entry.name.substr(entry.name.rfind(':') + 1));
    const auto has_it = [&](const SuppliedHeader& header) {
      return contains(header.text, part) && contains(header.text, name);
    };
    BOOST_TEST(any(supplied_headers(), has_it), entry.name);
  }
}

BOOST_AUTO_TEST_CASE(only_a_string_in_the_place_of_the_symbol_counts) {
  const auto is_repaired = [](const std::string& text) {
    Bench bench("legacy-api");
    bench.facts.source_files = {{"a.cu", text}};
    bench.facts.preprocessed = text;
    return !bench.review("-c a.cu").empty();
  };
  BOOST_TEST(is_repaired("cudaMemcpyFromSymbol(at(1, 2),\r\n \"total\", 4);"));
  for (const char* name :
       {R"(odd ? "a" : "b")", R"((odd ? ("a") : ("b")))", R"((const char*)("a"))", R"(static_cast<const char*>("a"))",
        R"(odd ? "a" : name)", R"("a" "b")", R"(/* ), */ "a")", R"(same(key, ",(") ? "a" : "b")", R"(u8"a")",
        R"(static_cast<decltype(name)>("a"))", R"((Text)("a"))", R"((const ns::Text) "a")",
        R"(ns::odd ? ns::name : "a")", R"(odd ? "a" : ::name)", R"(one ? two ? name : "a" : name)", "\\\n \"a\"",
        "odd ? \\\r\n \"a\" : name"}) {
    BOOST_TEST(is_repaired(fmt::format("cudaMemcpyToSymbol({}, from, 4);", name)), name);
  }
  for (const char* address :
       {R"((const void*)find("a"))", R"(find<int>(odd ? "a" : "b"))", R"((table["a"]))",
        R"(static_cast<const void*>(find<int>("a")))", R"(static_cast<Table*>(table)->find<int>("a"))",
        R"(key == "a" ? low : top)", R"(("a" != key) ? low : top)", R"(finders[0]("a"))",
        R"((key) == ("a") ? low : top)", R"("a"s == key ? low : top)", R"("a"_symbol)", R"((*lookup)("a"))",
        R"(registry()("a").address)", R"(same(odd ? "a" : "b") ? low : top)", "static_cast", "()", "? :", "(", ""}) {
    BOOST_TEST(!is_repaired(fmt::format("cudaMemcpyToSymbol({}, from, 4);", address)), address);
  }
  BOOST_TEST(is_repaired("cudaMemcpyFromSymbol(at(\")\", ','), \"total\", 4);"));
  BOOST_TEST(!is_repaired("cudaMemcpyToSymbol(label, \"text\", 5);"));
  BOOST_TEST(!is_repaired("puts(\"cudaMemcpyToSymbol failed\");"));
  BOOST_TEST(is_repaired("cudaMemcpyToSymbol_ptds(\"total\", from, 4);"));
  BOOST_TEST(!is_repaired("cudaMemcpyToSymbol_checked(\"upload\", total, from);"));
}

BOOST_AUTO_TEST_CASE(the_preprocessor_is_asked_where_it_may_make_a_name) {
  const auto is_asked = [](const std::string& text) {
    Bench bench("legacy-api");
    bench.facts.source_files = {{"a.cu", text}};
    bench.facts.preprocessed = "cudaMemcpyToSymbol(\"total\", from, 4);";
    return !bench.review("-c a.cu").empty();
  };
  BOOST_TEST(is_asked("cudaMemcpyToSymbol(PREFIX \"total\", from, 4);"));
  BOOST_TEST(is_asked("cudaMemcpyToSymbol(\n#if OLD\n\"total\",\n#else\ntotal,\n#endif\nfrom, 4);"));
  BOOST_TEST(is_asked("# define UP(v) do { wait(); \\\r\n cudaMemcpyToSymbol(#v, from, 4); } while (0)"));
  BOOST_TEST(is_asked("#define NAME(v) #v\nint size;\ncudaMemcpyToSymbol(NAME(total), from, size);"));
  BOOST_TEST(!is_asked("#define SIZE \\\n 4\ncudaMemcpyToSymbol(total, from, SIZE);"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
