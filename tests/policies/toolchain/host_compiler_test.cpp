#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(host_compiler_test)

struct NewMachine : Bench {
  NewMachine() : Bench("host-compiler") {
    facts.compiler = gcc(16, "/usr/bin/gcc");
    facts.compilers = {gcc(16, "/usr/bin/g++"), gcc(12), gcc(14), gcc(15)};
    facts.texts["/cuda/include/crt/host_config.h"] = "#if __GNUC__ > 14\n";
    facts.errors_of = [](const ToolchainTrial& trial) {
      return contains_any(join(trial.flags, " "), {"g++-12", "g++-14", "clang"}) ? "" : "error";
    };
  }
  std::string refused = std::string(cause_named("host-compiler-too-new").sample);
};

BOOST_FIXTURE_TEST_CASE(the_newest_that_passes_the_trial_is_used, NewMachine) {
  BOOST_TEST(repaired("-c a.cu", refused) == "-c a.cu -ccbin /usr/bin/g++-14");
  BOOST_TEST(repaired("-ccbin gcc -c a.cu", refused) == "-ccbin /usr/bin/g++-14 -c a.cu");
}

BOOST_FIXTURE_TEST_CASE(clang_comes_after_every_gcc, NewMachine) {
  Compiler clang = gcc(14, "/usr/bin/clang++");
  clang.is_clang = true;
  clang.major = 19;
  facts.compilers = {clang, gcc(12)};
  BOOST_TEST(repaired("-c a.cu", refused) == "-c a.cu -ccbin /usr/bin/g++-12");
  facts.compilers = {clang};
  BOOST_TEST(repaired("-c a.cu", refused) == "-c a.cu -ccbin /usr/bin/clang++");
}

BOOST_FIXTURE_TEST_CASE(a_compiler_whose_objects_would_not_fit_is_passed_over, NewMachine) {
  std::vector<Compiler> unfit(4, gcc(14));
  unfit[0].triple = "aarch64-linux-gnu";
  unfit[1].system = "musl";
  unfit[2].cxx_abi = "libstdc++ 0";
  unfit[3].sysroot = "/opt/board";
  facts.compilers = unfit;
  BOOST_TEST(!recover("-c a.cu", refused).at(0).repair);
}

BOOST_FIXTURE_TEST_CASE(the_default_standard_stays, NewMachine) {
  facts.compilers = {gcc(12)};
  facts.compilers[0].standard = 14;
  BOOST_TEST(repaired("-c a.cu", refused) == "-c a.cu -ccbin /usr/bin/g++-12 -std=c++17 -Xcompiler -std=gnu++17");
}

BOOST_FIXTURE_TEST_CASE(with_none_installed_the_package_is_named, NewMachine) {
  facts.compilers.clear();
  const std::map<std::string, std::string> packages = {
      {"ID=ubuntu\n", "apt install g++-14"},
      {"ID=\"rocky\"\r\nID_LIKE=\"rhel centos fedora\"\r\n", "gcc-toolset-14"},
      {"ID=unheard-of\n", "gxx=14"}};
  for (const auto& [release, package] : packages) {
    facts.texts["/etc/os-release"] = release;
    BOOST_TEST(contains(text_of(recover("-c a.cu", refused)), package), package);
  }
}

BOOST_FIXTURE_TEST_CASE(an_error_in_a_system_header_counts_only_if_the_trial_has_it_too, NewMachine) {
  const std::string error = "/usr/include/c++/16/type_traits(12): error: type name is not allowed";
  facts.errors_of = [](const ToolchainTrial&) { return ""; };
  BOOST_TEST(recover("-c a.cu", error).empty());
  facts.errors_of = [&](const ToolchainTrial& trial) {
    return has(trial.flags, "/usr/bin/g++-15") ? "" : error + "\n";
  };
  BOOST_TEST(repaired("-c a.cu", error) == "-c a.cu -ccbin /usr/bin/g++-15");
}

BOOST_FIXTURE_TEST_CASE(intrinsics_are_left_out_only_if_the_source_uses_none, NewMachine) {
  const std::string header = "/usr/lib/gcc/include/amxtileintrin.h";
  const std::string error = header + "(42): error: identifier \"__builtin_ia32_ldtilecfg\" is undefined";
  facts.texts[header] = "#ifndef _AMX_H\n#define _AMX_H\nextern void\n_tile_loadconfig (const void* c)\n";
  facts.errors_of = [&](const ToolchainTrial& trial) {
    return has(trial.flags, "/usr/bin/g++-15") ? "" : error + "\n";
  };
  BOOST_TEST(repaired("-c a.cu", error) == "-c a.cu -D_AMX_H");
  facts.source_files = {{"a.cu", "_tile_loadconfig(&tiles);"}};
  BOOST_TEST(repaired("-c a.cu", error) == "-c a.cu -ccbin /usr/bin/g++-15");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
