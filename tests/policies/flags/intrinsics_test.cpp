#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(intrinsics_test)

std::string undefined(const std::string& name) { return "a.cu(1): error: identifier \"" + name + "\" is undefined"; }

BOOST_AUTO_TEST_CASE(the_default_is_raised_to_the_oldest_that_has_every_function) {
  Bench bench("arch");
  BOOST_TEST(bench.repaired("-c a.cu", undefined("__reduce_add_sync")) == "-c a.cu -arch=sm_80");
  BOOST_TEST(bench.repaired("-c a.cu", undefined("__clusterDim") + "\n" + undefined("__reduce_or_sync")) ==
             "-c a.cu -arch=sm_90");
  BOOST_TEST(bench.recover("-c a.cu", undefined("__nanosleep")).empty());
  BOOST_TEST(!bench.recover("-arch=sm_75 -c a.cu", undefined("__reduce_add_sync")).at(0).repair);
}

BOOST_AUTO_TEST_CASE(an_error_that_a_mistake_gives_too_needs_a_trial) {
  Bench bench("arch");
  bench.facts.cuda.gpus = {52, 60, 70};
  bench.facts.cuda.default_gpu = 52;
  const std::string error =
      "a.cu(1): error: no instance of overloaded function \"atomicAdd\" matches the argument list\n"
      "  argument types are: (double *, double)";
  BOOST_TEST(bench.repaired("-c a.cu", error) == "-c a.cu -arch=sm_60");
  bench.facts.compiles_with_change = false;
  BOOST_TEST(bench.recover("-c a.cu", error).empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
