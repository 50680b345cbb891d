#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(toolkit_version_test)

struct Cuda12 : Bench {
  Cuda12() : Bench("toolkit-version") { facts.cuda.major = 12; }
  Findings reject(const std::string& option) {
    return recover(option + " -c a.cu", "nvcc fatal   : Unknown option '" + std::string(before(option, " ")) + "'");
  }
};

BOOST_FIXTURE_TEST_CASE(an_option_is_dropped_only_if_it_cannot_change_results, Cuda12) {
  for (const char* option :
       {"--compress-mode=size", "-compress-mode size", "--split-compile 4", "-static-global-template-stub=false"}) {
    BOOST_TEST(edited(reject(option)) == "-c a.cu", option);
  }
  for (const char* option :
       {"-static-global-template-stub=true", "--device-stack-protector=true", "--relocatable-ptx"}) {
    BOOST_TEST(!reject(option).at(0).repair, option);
  }
  BOOST_TEST(repaired("-Ofc max -c a.cu", "nvcc fatal   : 'fc': expected a number") == "-c a.cu");
}

BOOST_FIXTURE_TEST_CASE(the_release_and_a_toolkit_that_has_it_are_named, Cuda12) {
  facts.toolkits = {{"/new/bin/nvcc", "/new", 12, 9}};
  BOOST_TEST(contains(text_of(reject("--ltoir")), "came with CUDA 12.8"));
  BOOST_TEST(contains(text_of(reject("--ltoir")), "NVCC_SHIM_NVCC=/new/bin/nvcc"));
  BOOST_TEST(!contains(text_of(reject("--jobserver")), "NVCC_SHIM_NVCC"));
}

BOOST_FIXTURE_TEST_CASE(a_name_is_blamed_on_the_toolkit_only_with_proof, Cuda12) {
  const std::string known(cause_named("source-needs-newer-toolkit").sample);
  const std::string unknown = "a.cu(1): error: identifier \"cudaNovelty\" is undefined";
  BOOST_TEST(contains(text_of(recover("-c a.cu", known)), "came with CUDA 12.9"));
  BOOST_TEST(recover("-c a.cu", unknown).empty());
  facts.toolkits = {{"/new/bin/nvcc", "/new", 13, 0}};
  BOOST_TEST(contains(text_of(recover("-c a.cu", unknown)), "CUDA 12.0 lacks cudaNovelty"));
  facts.compiles_with_change = false;
  BOOST_TEST(recover("-c a.cu", unknown).empty());
  facts.cuda.major = 13;
  BOOST_TEST(recover("-c a.cu", known).empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
