#include "base/tool_names.h"
#include "hooks/cmake_probe.h"
#include "hooks/probes.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(hooks_test)

BOOST_AUTO_TEST_CASE(tools_are_known_by_their_names) {
  BOOST_TEST((tool_named("/usr/bin/x86_64-linux-gnu-ld.gold") == Tool::Linker));
  BOOST_TEST((tool_named("g++-12") == Tool::HostCompiler));
  BOOST_TEST((tool_named("/usr/bin/mold") == Tool::Linker));
  for (const char* other :
       {"json-ld", "ld-2d", "my-cc", "nvcc-shim", "ld.so", "ld-linux-x86-64.so.2", "cicc", "build", "-", ""}) {
    BOOST_TEST(!tool_named(other), other);
  }
}

BOOST_AUTO_TEST_CASE(only_cmakes_verbose_identification_gets_the_hooks) {
  BOOST_TEST(is_cmake_probe(command("-v --keep CMakeCUDACompilerId.cu")));
  BOOST_TEST(!is_cmake_probe(command("-v main.cu")));
  BOOST_TEST(with_link_hooks("#$ g++ -Wl,--start-group a.o\n", "/h") ==
             "#$ g++ -l-B/h/ -l-Wl,-rpath-link,-l-B/h/ -Wl,--start-group a.o\n");
}

BOOST_AUTO_TEST_CASE(probes_are_known_by_their_files) {
  for (const char* line :
       {"-c a.cu -o /dev/null", "-c conftest.cu", "a.o -o conftest", "a.o -o cmTC_1f2e",
        "-c src.cu -o CMakeFiles/cmTC_1f2e.dir/src.cu.o", "t.cu -o /b/meson-private/tmp1/output.exe"}) {
    BOOST_TEST((purpose_of(command(line), "/b") == Purpose::Probe), line);
  }
  const std::string trial_dir = "/b/CMakeFiles/CMakeScratch/TryCompile-1";
  BOOST_TEST((purpose_of(command("-c a.cu -o a.o"), trial_dir) == Purpose::Probe));
  BOOST_TEST((purpose_of(command("-c /m/CMakeCUDACompilerABI.cu -o a.o"), trial_dir) == Purpose::CompilerCheck));
  BOOST_TEST((purpose_of(command("-c conftests.cu -o CMakeFiles/app.dir/a.o"), "/b") == Purpose::Build));
}

BOOST_AUTO_TEST_CASE(cmake_is_told_the_toolkits_root_only_where_nvcc_does_not) {
  BOOST_TEST(with_toolkit_root("#$ TOP=/cuda\n", "/prefix/bin/nvcc") == "#$ TOP=/cuda\n");
  BOOST_TEST(with_toolkit_root("fatal\n", "/prefix/bin/nvcc") == "#$ TOP=/prefix\nfatal\n");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
