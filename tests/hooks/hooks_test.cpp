#include "hooks/cmake_probe.h"
#include "hooks/tool_names.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(hooks_test)

BOOST_AUTO_TEST_CASE(tools_are_known_by_their_names) {
  BOOST_TEST((tool_named("/usr/bin/x86_64-linux-gnu-ld.gold") == Tool::Linker));
  BOOST_TEST((tool_named("g++-12") == Tool::HostCompiler));
  for (const char* other : {"nvcc-shim", "ld.so", "ld-linux-x86-64.so.2", "cicc", "build", "-", ""}) {
    BOOST_TEST(!tool_named(other), other);
  }
}

BOOST_AUTO_TEST_CASE(only_cmakes_verbose_identification_gets_the_hooks) {
  BOOST_TEST(is_cmake_probe(command("-v --keep CMakeCUDACompilerId.cu")));
  BOOST_TEST(!is_cmake_probe(command("-v main.cu")));
  BOOST_TEST(with_link_hooks("#$ g++ -Wl,--start-group a.o\n", "/h") ==
             "#$ g++ -l-B/h/ -l-Wl,-rpath-link,-l-B/h/ -Wl,--start-group a.o\n");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
