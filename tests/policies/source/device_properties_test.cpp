#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(device_properties_test)

BOOST_AUTO_TEST_CASE(a_field_without_a_true_value_is_refused) {
  const std::string error = "a.cu(5): error: class \"cudaDeviceProp\" has no member ";
  Bench bench("device-properties");
  BOOST_TEST(bench.repaired("a.cu", error + "\"clockRate\"") ==
             "a.cu -include compat/cuda12/nvcc_shim_device_properties.h");
  BOOST_TEST(!bench.recover("a.cu", error + "\"cooperativeMultiDeviceLaunch\"").at(0).repair);
  BOOST_TEST(bench.recover("a.cu", error + "\"typo\"").empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
