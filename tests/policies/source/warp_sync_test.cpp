#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(warp_sync_test)

BOOST_AUTO_TEST_CASE(the_header_is_offered_once) {
  const std::string error = "a.cu(4): error: identifier \"__shfl_down\" is undefined";
  Bench bench("warp-sync");
  BOOST_TEST(proposes<edit::Preinclude>(bench.recover("a.cu", error)));
  BOOST_TEST(!proposes<edit::Preinclude>(bench.recover("-include /x/nvcc_shim_warp_sync.h a.cu", error)));
  BOOST_TEST((find_policy("warp-sync")->default_mode == Mode::Warn));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
