#include "toolkit/toolkits.h"

#include "tests/fakes.h"
#include "tests/parrot.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(toolkits_test)

/// Of an nvcc that says nothing but its version.
int default_gpu_of(const std::string& version) {
  Parrot nvcc("release " + version);
  Store none({}, 0);
  return Toolkits(nvcc, none).describe("nvcc").default_gpu;
}

BOOST_AUTO_TEST_CASE(only_toolkits_before_6_5_default_to_sm_10) {
  BOOST_TEST(default_gpu_of("4.2") == 10);
  BOOST_TEST(default_gpu_of("6.5") == 0);
  BOOST_TEST(default_gpu_of("288888880.0") == 0);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
