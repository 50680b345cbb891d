#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(double_demotion_test)

BOOST_AUTO_TEST_CASE(only_real_doubles_on_the_first_three_targets_warn) {
  Bench bench("double-demotion");
  bench.facts.source_files = {
      {"a.cu",
       "// double\nconst char* s = R\"(\"double)\"; int n = 1'000;\n#if 0\n#ifdef A\n#endif\ndouble x;\n#endif\n"}};
  BOOST_TEST(bench.review("-arch=sm_10 a.cu").empty());
  bench.facts.source_files.push_back({"a.h", "\n#define REAL double\n"});
  BOOST_TEST(bench.review("-arch=sm_12 a.cu").at(0).location.text() == "a.h:2");
  BOOST_TEST(bench.review("-arch=sm_13 a.cu").empty());
  BOOST_TEST(bench.review("a.cu").empty());
  bench.facts.cuda.default_gpu = 10;
  BOOST_TEST(bench.review("a.cu").size() == 1);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
