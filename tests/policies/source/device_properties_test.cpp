#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(device_properties_test)

BOOST_AUTO_TEST_CASE(a_field_without_a_true_value_is_refused) {
  const std::string error = "a.cu(5): error: class \"cudaDeviceProp\" has no member ";
  Bench bench("device-properties");
  BOOST_TEST(proposes<edit::Preinclude>(bench.recover("a.cu", error + "\"clockRate\"")));
  BOOST_TEST(!proposes<edit::Preinclude>(bench.recover("a.cu", error + "\"cooperativeMultiDeviceLaunch\"")));
  BOOST_TEST(bench.recover("a.cu", error + "\"typo\"").empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
