#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(runtime_libs_test)

BOOST_AUTO_TEST_CASE(the_users_choice_of_runtime_is_kept) {
  const std::string undefined = "a.cu:(.text+0x1): undefined reference to `cudaMalloc'";
  Bench bench("runtime-libs", Tool::Linker);
  bench.facts.files["/cuda/lib/libcudart.so"] = {"cudaMalloc"};
  bench.facts.files["/cuda/lib/libcudart_static.a"];
  BOOST_TEST(bench.repaired("a.o", undefined) == "a.o -L/cuda/lib -lcudart_static -ldl -lrt -lpthread");
  BOOST_TEST(bench.repaired("-lcudart a.o", undefined) == "-lcudart a.o -lcudart");
  BOOST_TEST(bench.repaired("a.o -lcudart", "ld: cannot find -lcudart: No such file") ==
             "a.o -lcudart -L/cuda/lib -rpath=/cuda/lib");
  BOOST_TEST(bench.recover("a.o", "undefined reference to `cudaHelperOfMine'").empty());
}

BOOST_AUTO_TEST_CASE(the_cxx_runtime_is_added_only_to_a_link_with_cuda_in_it) {
  const std::string undefined = "ld.lld: error: undefined symbol: __cxa_guard_acquire";
  Bench bench("runtime-libs", Tool::Linker);
  BOOST_TEST(bench.recover("a.o", undefined).empty());
  bench.facts.host = {{.is_cuda = true}};
  BOOST_TEST(bench.repaired("a.o", undefined) == "a.o -lstdc++ -lm");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
