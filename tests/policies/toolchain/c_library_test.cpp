#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(c_library_test)

BOOST_AUTO_TEST_CASE(only_the_declarations_that_clash_are_changed) {
  Bench bench("c-library");
  const std::string clash(cause_named("c-library-too-new").sample);
  BOOST_TEST(!bench.recover("-c a.cu", clash).at(0).repair);

  bench.facts.texts["/cuda/include/crt/math_functions.h"] =
      "extern double cospi(double x);\nextern float cospif(float x);\n * \\brief cospi(x);\n";
  BOOST_TEST(bench.repaired("-c a.cu", clash) == "-I/store/overlay -c a.cu");
  BOOST_TEST(bench.facts.overlay.files.at("crt/math_functions.h") ==
             "extern double cospi(double x) __THROW;\nextern float cospif(float x);\n * \\brief cospi(x);\n");
}

BOOST_AUTO_TEST_CASE(a_clash_between_the_projects_own_declarations_is_left) {
  BOOST_TEST(
      Bench("c-library")
          .recover("-c a.cu",
                   "a.cu(2): error: exception specification is incompatible with that of previous function \"area\"")
          .empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
