#include "base/wording.h"
#include "facts/supplied_headers.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(examples_test)

/// The machine and the files that the manual's examples suppose.
void set_the_scene(FakeFacts& facts) {
  facts.cuda.library_dirs = {"/usr/local/cuda/lib64"};
  facts.cuda.include_dirs = {"/usr/local/cuda/include", "/usr/local/cuda/include/cccl"};
  facts.files["/usr/local/cuda/lib64/libcudart_static.a"] = {"__cudaLaunchKernel"};
  facts.texts = {{"/usr/local/cuda/include/cuda_runtime_api.h", ""},
                 {"/usr/local/cuda/include/cccl/thrust/sort.h", ""},
                 {"/usr/local/cuda/include/crt/math_functions.h", "extern double cospi(double x);"}};
  facts.compiler = gcc(16, "/usr/bin/gcc");
  facts.compilers = {gcc(14)};
  facts.source_files = {{"a.cu", "double x;"}};
  facts.host = {{.id = {"main.o"}, .undefined = {"add"}},
                {.id = {"add.o"}, .is_cuda = true, .defined = {"_Z3addPi"}, .callable = {"_Z3addPi"}}};
  facts.link = {{.objects = {{"a.o"}}, .archs = {Arch::machine(75)}}};
}

Tool tool_of(std::string_view command) {
  if (command.starts_with("nvcc ")) return Tool::Nvcc;
  if (command.starts_with("cmake ")) return Tool::CMake;
  return contains(command, " -c ") ? Tool::HostCompiler : Tool::Linker;
}

BOOST_AUTO_TEST_CASE(each_policy_does_what_its_example_shows) {
  for (const Policy& policy : all_policies()) {
    BOOST_TEST_CONTEXT(policy.name) {
      const Example& example = policy.example;
      BOOST_TEST_REQUIRE(has(policy.causes, example.cause));
      Bench bench(policy.name, tool_of(example.command));
      set_the_scene(bench.facts);
      if (policy.name == "gpu-coverage") bench.facts.settings["target"] = "sm_90";
      if (policy.name == "toolkit-version") bench.facts.cuda.major = 12;
      const std::string line(after(example.command, " "));
      Findings findings;
      if (policy.review != nullptr) findings = bench.review(line);
      if (findings.empty()) findings = bench.recover(line, std::string(example.cause->sample));
      BOOST_TEST_REQUIRE(findings.size() == 1);
      BOOST_TEST(findings[0].cause->id == example.cause->id);
      BOOST_TEST((findings[0].repair ? describe(*findings[0].repair) : "") == example.repair);
    }
  }
}

BOOST_AUTO_TEST_CASE(what_a_sample_calls_for_is_supplied_and_goes_to_one_source) {
  for (const Policy& policy : all_policies()) {
    if (policy.recover == nullptr) continue;
    for (const Cause* cause : policy.causes) {
      for (const Finding& finding : Bench(policy.name).recover("-c a.cu", std::string(cause->sample))) {
        const auto* change = finding.repair ? std::get_if<CommandChange>(&finding.repair->action) : nullptr;
        if (change == nullptr) continue;
        Strings paths = change->preincludes;
        append(paths, change->header_overlays);
        for (const std::string& path : paths) {
          BOOST_TEST(
              any(supplied_headers(), [&](const SuppliedHeader& header) { return header.path.starts_with(path); }),
              path);
          BOOST_TEST((finding.repair->scope == Scope::Source), cause->id);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_policy_that_predicts_also_confirms) {
  for (const Policy& policy : all_policies()) {
    BOOST_TEST((policy.predict == nullptr) == (policy.confirm == nullptr), policy.name);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
