#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(missing_includes_test)

BOOST_AUTO_TEST_CASE(each_compiler_has_its_own_words) {
  for (const char* error :
       {"a.cu(1): error: namespace \"std\" has no member \"iota\"", "a.cpp:1:7: error: 'iota' is not a member of 'std'",
        "a.cpp:1:7: error: no member named 'iota' in namespace 'std'"}) {
    BOOST_TEST(contains(text_of(Bench("missing-includes").recover("-c a.cu", error)), "<numeric>"), error);
  }
}

BOOST_AUTO_TEST_CASE(a_header_that_was_read_is_not_the_cause) {
  Bench bench("missing-includes");
  bench.facts.preprocessed = "# 1 \"/usr/include/c++/12/optional\" 1 3\n";
  BOOST_TEST(bench.recover("-c a.cu", "a.cu(1): error: namespace \"std\" has no member \"optional\"").empty());
}

BOOST_AUTO_TEST_CASE(thrust_is_searched_for_the_declaration) {
  Bench bench("missing-includes");
  bench.facts.files["/cuda/include/thrust"];
  bench.facts.texts = {{"/cuda/include/thrust/a.h", "class sort_by_key; void f() { sort_by_key(1); } int end;"},
                       {"/cuda/include/thrust/sort.h", "template <class T> void sort_by_key(T first);"}};
  const std::string error = "a.cu(1): error: namespace \"thrust\" has no member \"sort_by_key\"";
  BOOST_TEST(contains(text_of(bench.recover("-c a.cu", error)), "<thrust/sort.h>"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
