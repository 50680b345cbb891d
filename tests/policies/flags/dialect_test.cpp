#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(dialect_test)

BOOST_AUTO_TEST_CASE(standards_are_respelled_or_raised) {
  const std::string unknown = "nvcc fatal   : Value 'x' is not defined for option 'std'";
  Bench bench("dialect");
  BOOST_TEST(bench.repaired("-std=gnu++0x a.cu", unknown) == "-std=c++11 a.cu");
  BOOST_TEST(bench.repaired("-std=c99 a.c", unknown) == "-Xcompiler -std=c99 a.c");
  BOOST_TEST(!bench.recover("-std=c++26 a.cu", unknown).at(0).repair);
  BOOST_TEST(bench.repaired("-std c++11 a.cu", "x.h:7:6: error: #error libcu++ requires at least C++ 17. Define") ==
             "-std=c++17 a.cu");
  BOOST_TEST(bench.recover("-std c++11 a.cu", "x.h:7:6: warning: Thrust requires at least C++14. C++11 is deprecated")
                 .empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
