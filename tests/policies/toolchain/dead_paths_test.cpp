#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(dead_paths_test)

BOOST_AUTO_TEST_CASE(only_paths_that_do_not_exist_are_replaced) {
  const std::string no_header = "a.cpp:1:10: fatal error: cuda_runtime.h: No such file or directory";
  Bench host("dead-paths", Tool::HostCompiler);
  host.facts.texts["/cuda/include/cuda_runtime.h"];
  for (const std::string dir : {"/usr/local/cuda-7.5/include/", "/opt/CUDA/8.0/targets/x86_64-linux/include"}) {
    BOOST_TEST(host.repaired("-I" + dir + " -c a.cpp", no_header).starts_with("-I/cuda/include -c a.cpp"), dir);
  }
  BOOST_TEST(host.recover("-I/my-cuda-app/generated/include -c a.cpp", no_header).empty());
  host.facts.files["/old/cuda/include"];
  BOOST_TEST(host.recover("-I/old/cuda/include -c a.cpp", no_header).empty());

  Bench nvcc("dead-paths");
  BOOST_TEST(nvcc.repaired("-ccbin g++-4.8 -c a.cu", "g++-4.8: No such file or directory") == "-c a.cu");
  nvcc.facts.files["/cuda/lib/libcudart.so"];
  BOOST_TEST(nvcc.repaired("a.o /cuda-8/libcudart.so.8.0", "cannot find") == "a.o /cuda/lib/libcudart.so");
}

BOOST_AUTO_TEST_CASE(an_empty_variable_counts_only_for_a_header_of_the_toolkit) {
  Bench host("dead-paths", Tool::HostCompiler);
  host.facts.texts["/cuda/include/cuda.h"];
  BOOST_TEST(host.repaired("-I/include -c a.cpp", "a.cpp:1:10: fatal error: cuda.h: No such file") ==
             "-I/cuda/include -c a.cpp -include /store/overlay/nvcc_shim_mark.h");
  BOOST_TEST(host.recover("-I/include -c a.cpp", "a.cpp:1:10: fatal error: png.h: No such file").empty());
}

BOOST_AUTO_TEST_CASE(a_cross_compiler_is_not_replaced) {
  const std::string missing = "x: No such file or directory";
  Bench bench("dead-paths");
  for (const char* flags : {"aarch64-linux-gnu-g++", "/opt/jetson/bin/g++", "x86_64-w64-mingw32-g++",
                            "sparc64-linux-gnu-g++", "clang++-9 -Xcompiler --target=x"}) {
    BOOST_TEST(bench.recover(std::string("-c a.cu -ccbin ") + flags, missing).at(0).cause->id == "dead-cross-compiler",
               flags);
  }
  BOOST_TEST(bench.repaired("-c a.cu -ccbin /home/armin/x86_64-linux-gnu-g++-5", missing) == "-c a.cu");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
