#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(removed_features_test)

BOOST_AUTO_TEST_CASE(the_explanation_has_file_line_and_release) {
  Bench bench("removed-features");
  BOOST_TEST(text_of(bench.recover("a.cu", "/my src/a.cu(2): error: texture is not a template"))
                 .starts_with("/my src/a.cu:2 texture references were removed in CUDA 12.0"));
  BOOST_TEST(bench.recover("a.cu", "a.cu:1:10: fatal error: mine.h: No such file or directory").empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
