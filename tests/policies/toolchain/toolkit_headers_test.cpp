#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(toolkit_headers_test)

std::string lacks(const std::string& header) {
  return "a.cpp:1:10: fatal error: " + header + ": No such file or directory";
}

BOOST_AUTO_TEST_CASE(a_host_compile_gets_only_headers_that_are_there) {
  Bench bench("toolkit-headers", Tool::HostCompiler);
  bench.facts.cuda.include_dirs = {"/cuda/include", "/cuda/include/cccl"};
  for (const char* header : {"cuda_runtime_api.h", "common_functions.h", "cccl/thrust/sort.h"}) {
    bench.facts.texts[std::string("/cuda/include/") + header];
  }
  BOOST_TEST(bench.recover("-c a.cpp", lacks("cuda_runtime_api.h")).at(0).cause->id ==
             "missing-toolkit-include-folder");
  BOOST_TEST(bench.recover("-c a.cpp", lacks("thrust/sort.h")).at(0).cause->id == "moved-cccl-headers");
  BOOST_TEST(bench.recover("-c a.cpp", lacks("thrust/gone.h")).empty());
  BOOST_TEST(bench.recover("-c a.cpp", lacks("common_functions.h")).empty());

  // Nor those of another toolkit than the one that it names.
  bench.facts.texts["/old/include/cuda_runtime_api.h"];
  BOOST_TEST(bench.recover("-I/old/include -c a.cpp", lacks("thrust/sort.h")).empty());
}

BOOST_AUTO_TEST_CASE(other_headers_are_blamed_only_if_the_own_help) {
  Bench bench("toolkit-headers");
  bench.facts.texts = {{"/old/cuda_runtime_api.h", "#define CUDART_VERSION  12040\n"}, {"/cuda/include/cuda.h", ""}};
  const std::string error = "a.cu(1): error: expected a \";\"";
  BOOST_TEST(contains(text_of(bench.recover("-I/old -c a.cu", error)), "/old has the headers of CUDA 12.4"));
  bench.facts.compiles_with_change = false;
  BOOST_TEST(bench.recover("-I/old -c a.cu", error).empty());
}

BOOST_AUTO_TEST_CASE(the_toolkits_cub_is_a_guess_where_files_may_share_its_objects) {
  Bench bench("toolkit-headers");
  bench.facts.texts = {{"vendor/cub/cub.cuh", ""}, {"/cuda/include/cub", ""}};
  const std::string error(cause_named("own-cub-hides-toolkit").sample);
  BOOST_TEST((bench.recover("-Ivendor -c a.cu", error).at(0).repair->confidence == Confidence::Exact));
  bench.facts.source_files = {{"pool.h", "extern cub::CachingDeviceAllocator pool;"}};
  BOOST_TEST((bench.recover("-Ivendor -c a.cu", error).at(0).repair->confidence == Confidence::Guess));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
