#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(removed_features_test)

BOOST_AUTO_TEST_CASE(the_explanation_has_file_line_release_and_successor) {
  Bench bench("removed-features");
  const std::string error = "/my src/a.cu(2): error: namespace \"cub\" has no member \"Int2Type\"";
  const std::string text = text_of(bench.recover("a.cu", error));
  BOOST_TEST(text.starts_with("/my src/a.cu:2 "));
  BOOST_TEST(contains(text, "cub::Int2Type (CUDA 13.0; use cuda::std::integral_constant)"));
  BOOST_TEST(bench.recover("a.cu", "a.cu:1:10: fatal error: mine.h: No such file or directory").empty());
  bench.facts.cuda.major = 12;
  BOOST_TEST(bench.recover("a.cu", error).empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
