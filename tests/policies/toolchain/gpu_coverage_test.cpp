#include "base/targets.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(gpu_coverage_test)

struct Hopper : Bench {
  Hopper() : Bench("gpu-coverage") {
    facts.gpus = {90};
    facts.driver_release = Release{13, 0};
  }
  std::string warning_for(const std::vector<std::string_view>& modules, const std::string& link = "a.o -o app") {
    facts.modules = {};
    for (const std::string_view archs : modules) {
      facts.modules.modules.push_back({parse_archs(archs), facts.cuda.release()});
    }
    return text_of(audit(link));
  }
};

BOOST_FIXTURE_TEST_CASE(a_program_without_code_for_the_gpu_gets_a_warning, Hopper) {
  BOOST_TEST(contains(warning_for({"sm_80,sm_86"}), " app has no code for this machine's sm_90, only sm_80 and sm_86"));
  BOOST_TEST(contains(warning_for({"sm_90", "sm_100,compute_100"}), "part of app has no code"));
  BOOST_TEST(warning_for({"sm_80,compute_80"}).empty());
  BOOST_TEST(warning_for({"sm_80"}, "-c a.cu").empty());
}

BOOST_FIXTURE_TEST_CASE(code_that_a_program_picks_by_the_device_is_no_fault, Hopper) {
  BOOST_TEST(warning_for({"sm_90", "sm_100a"}).empty());
  BOOST_TEST(!warning_for({"sm_100a"}).empty());
  BOOST_TEST(warning_for({"sm_90", "sm_80"}, "a.o -lcublas_static").empty());
}

BOOST_FIXTURE_TEST_CASE(ptx_counts_only_if_the_driver_can_compile_it, Hopper) {
  facts.cuda.minor = 1;
  BOOST_TEST(contains(warning_for({"sm_75,compute_75"}), "only PTX"));
  BOOST_TEST(warning_for({"sm_90"}).empty());
  BOOST_TEST(edited(review("-c a.cu")) ==
             "-c a.cu -gencode=arch=compute_75,code=[sm_75,compute_75] -gencode=arch=compute_75,code=sm_90");
}

BOOST_FIXTURE_TEST_CASE(without_a_gpu_or_a_list_there_is_nothing_to_cover, Hopper) {
  facts.driver_release.reset();
  BOOST_TEST(warning_for({"sm_80"}).empty());
  BOOST_TEST(review("-gencode=arch=compute_80,code=sm_80 -c a.cu").empty());
}

BOOST_FIXTURE_TEST_CASE(added_code_comes_from_a_front_end_that_the_build_runs, Hopper) {
  const std::string line = "-gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_100,code=sm_100 -c a.cu";
  BOOST_TEST(edited(review(line)) == line + " -gencode=arch=compute_80,code=sm_90");
  BOOST_TEST(review("-arch=sm_80 -c a.cu").empty());
  BOOST_TEST((review("-arch=sm_100 -c a.cu").at(0).repair->confidence == Confidence::Guess));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
