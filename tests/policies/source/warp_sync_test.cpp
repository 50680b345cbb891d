#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(warp_sync_test)

BOOST_AUTO_TEST_CASE(the_header_is_offered_once) {
  const std::string error = "a.cu(4): error: identifier \"__shfl_down\" is undefined";
  Bench bench("warp-sync");
  BOOST_TEST(bench.repaired("a.cu", error) == "a.cu -include compat/pre_volta/nvcc_shim_warp_sync.h");
  BOOST_TEST((bench.recover("a.cu", error).at(0).repair->confidence == Confidence::Guess));
  BOOST_TEST(!bench.recover("-include /x/nvcc_shim_warp_sync.h a.cu", error).at(0).repair);
  BOOST_TEST((find_policy("warp-sync")->default_mode == Mode::Warn));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
