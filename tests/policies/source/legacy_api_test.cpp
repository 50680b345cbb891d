#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(legacy_api_test)

BOOST_AUTO_TEST_CASE(a_removed_call_becomes_its_successor_on_cuda_13_only) {
  const std::string error = "a.cu(3): error: identifier \"cudaThreadExit\" is undefined";
  Bench bench("legacy-api");
  BOOST_TEST(bench.repaired("-c a.cu", error) == "-Icompat/cuda12_calls -c a.cu -DNVCC_SHIM_SUPPLY_cudaThreadExit");
  BOOST_TEST(bench.review("-shared a.o").empty());
  bench.facts.undefined = {"cudaThreadExit"};
  BOOST_TEST(proposes<Bind>(bench.review("-shared a.o")));
  BOOST_TEST(proposes<Bind>(bench.recover("a.o", "undefined reference to `cudaThreadExit'")));
  bench.facts.cuda.major = 12;
  BOOST_TEST(bench.recover("-c a.cu", error).empty());
}

BOOST_AUTO_TEST_CASE(the_severity_counts_and_the_name_of_the_file_does_not) {
  Bench bench("legacy-api");
  BOOST_TEST(bench.repaired("warnings.cu", "warnings.cu(3): error: identifier \"cudaThreadExit\" is undefined") ==
             "-Icompat/cuda12_calls warnings.cu -DNVCC_SHIM_SUPPLY_cudaThreadExit");
  BOOST_TEST(
      bench.recover("error.c", "error.c:3:1: warning: implicit declaration of function 'cudaThreadExit'").empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
