#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(machine64_test)

BOOST_AUTO_TEST_CASE(every_spelling_becomes_machine_64) {
  Bench bench("machine64");
  for (const std::string flags : {"-m32", "-m 32", "--machine=32", "-Xcompiler -m32"}) {
    BOOST_TEST(bench.edited(bench.review(flags + " a.cu")) == "--machine 64 a.cu");
  }
  BOOST_TEST(bench.edited(bench.review("-Xcompiler '-O2 -m32,-g'")) == "-Xcompiler -O2 -Xcompiler -g --machine 64");
  BOOST_TEST(bench.review("-m64 -DM=-m32 a.cu").empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
