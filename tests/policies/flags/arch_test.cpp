#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(arch_test)

const char* const kUnsupported = "nvcc fatal   : Unsupported gpu architecture 'sm_35'";

BOOST_AUTO_TEST_CASE(a_removed_architecture_becomes_the_oldest_with_ptx_and_the_local_gpu) {
  Bench bench("arch");
  BOOST_TEST(bench.repaired("-arch=sm_35 a.cu", kUnsupported) ==
             "-gencode=arch=compute_75,code=[sm_75,compute_75] a.cu");
  bench.facts.gpus = {90};
  BOOST_TEST(bench.repaired("-arch=sm_35 a.cu", kUnsupported) ==
             "-gencode=arch=compute_75,code=[sm_75,sm_90,compute_75] a.cu");
  BOOST_TEST(bench.repaired("-arch=sm_35 -cubin a.cu", kUnsupported) == "-arch=sm_90 -cubin a.cu");
  BOOST_TEST(bench.repaired("-arch=sm_35 -ptx a.cu", kUnsupported) == "-arch=sm_75 -ptx a.cu");
  bench.facts.settings["target"] = "native";
  BOOST_TEST(bench.repaired("-arch=sm_35 a.cu", kUnsupported) ==
             "-gencode=arch=compute_90,code=[sm_90,compute_90] a.cu");
}

BOOST_AUTO_TEST_CASE(working_entries_stay_and_duplicates_go) {
  Bench bench("arch");
  bench.facts.gpus = {90};
  BOOST_TEST(
      bench.repaired(
          "-gencode arch=compute_35,code=sm_35 -gencode arch=compute_90,code=sm_90 -gencode arch=compute_90,code=sm_90",
          kUnsupported) == "-gencode=arch=compute_90,code=sm_90 -gencode=arch=compute_75,code=[sm_75,compute_75]");
  BOOST_TEST(
      bench.repaired("-gencode arch=compute_80,code=sm_80 -gencode arch=compute_120,code=compute_120", kUnsupported) ==
      "-gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_100,code=[sm_100,compute_100]");
}

BOOST_AUTO_TEST_CASE(the_note_names_the_lost_gpus) {
  Bench bench("arch");
  BOOST_TEST(contains(text_of(bench.recover("-arch=sm_20", kUnsupported)), "Fermi (last served by CUDA 8.0)"));
}

BOOST_AUTO_TEST_CASE(a_keyword_may_be_all_that_remains) {
  BOOST_TEST(Bench("arch").repaired("-ptx -arch=sm_20 -arch=native a.cu",
                                    "nvcc fatal : Unsupported gpu architecture 'sm_20'") == "-ptx -arch=native a.cu");
}

BOOST_AUTO_TEST_CASE(a_compile_promises_the_gpus_that_it_named_and_the_toolkit_offers) {
  const std::string flags = "-gencode arch=compute_35,code=sm_35 -gencode arch=compute_80,code=sm_86 a.cu";
  Bench bench("arch");
  BOOST_TEST((bench.recover("-c " + flags, kUnsupported).at(0).repair->checks == std::vector<Check>{ServesGpus{{86}}}));
  BOOST_TEST(bench.recover(flags, kUnsupported).at(0).repair->checks.empty());
}

BOOST_AUTO_TEST_CASE(a_new_architecture_becomes_the_nearest_with_ptx_that_it_can_run) {
  Bench bench("arch");
  const std::string nearest = "-gencode=arch=compute_100,code=[sm_100,compute_100]";
  BOOST_TEST(bench.repaired("-arch=sm_120a", kUnsupported) == nearest);
  BOOST_TEST(bench.repaired("-arch=sm_120 -ptx", kUnsupported) == "-arch=sm_100 -ptx");
  BOOST_TEST(bench.repaired("-arch=sm_89", kUnsupported) == "-gencode=arch=compute_86,code=[sm_86,compute_86]");
  BOOST_TEST(bench.repaired("-gencode arch=compute_80,code=sm_120", kUnsupported) ==
             "-gencode=arch=compute_80,code=[sm_80,compute_80]");
  BOOST_TEST(bench.repaired("-gencode arch=compute_86,code=compute_86 -gencode arch=compute_80,code=sm_120",
                            kUnsupported) == "-gencode=arch=compute_86,code=compute_86");
  bench.facts.gpus = {90};
  BOOST_TEST(bench.repaired("-arch=sm_120", kUnsupported) == nearest + " -gencode=arch=compute_90,code=sm_90");
  bench.facts.cuda.gpus = {75, 90};
  BOOST_TEST(
      bench.repaired("-gencode arch=compute_90a,code=sm_90a -gencode arch=compute_100,code=sm_100", kUnsupported) ==
      "-gencode=arch=compute_90a,code=sm_90a -gencode=arch=compute_90,code=[sm_90,compute_90]");
}

BOOST_AUTO_TEST_CASE(a_cubin_that_could_not_run_on_the_named_gpu_is_not_made) {
  Bench bench("arch");
  BOOST_TEST(!bench.recover("-arch=sm_120 -cubin a.cu", kUnsupported).at(0).repair);
  BOOST_TEST(bench.repaired("-arch=sm_103 -cubin a.cu", kUnsupported) == "-arch=sm_100 -cubin a.cu");
}

BOOST_AUTO_TEST_CASE(thor_gets_its_new_name) {
  Bench bench("arch");
  bench.facts.cuda.gpus = {75, 100, 103, 110};
  const Findings findings = bench.recover("-c -arch=sm_101", kUnsupported);
  BOOST_TEST(bench.edited(findings) == "-c -gencode=arch=compute_110,code=[sm_110,compute_110]");
  BOOST_TEST(findings.at(0).remarks == Strings{"this toolkit calls that GPU sm_110, and not sm_101"},
             boost::test_tools::per_element());
  bench.facts.cuda.gpus = {75, 100, 101, 103};
  BOOST_TEST(bench.repaired("-arch=sm_110", kUnsupported) == "-gencode=arch=compute_101,code=[sm_101,compute_101]");
}

BOOST_AUTO_TEST_CASE(code_for_the_local_gpu_does_not_displace_the_ptx_that_the_build_meant_for_it) {
  Bench bench("arch");
  bench.facts.gpus = {90};
  BOOST_TEST(
      bench.repaired("-gencode arch=compute_35,code=sm_35 -gencode arch=compute_80,code=compute_80", kUnsupported) ==
      "-gencode=arch=compute_80,code=compute_80 -gencode=arch=compute_75,code=[sm_75,compute_75]");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
