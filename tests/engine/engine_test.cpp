#include "engine/engine.h"

#include <random>

#include "report/messages.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(engine_test)

/// Fails as nvcc 13 does, on the first thing that it does not like.
Outcome picky_nvcc(const std::string& line) {
  const Strings argv = split(line, " ");
  for (size_t i = 0; i < argv.size(); ++i) {
    const bool is_forwarded = i > 0 && argv[i - 1] == "-Xcompiler";
    if (is_one_of(argv[i], {"-fPIC", "-m32"}) && !is_forwarded) {
      return {1, 0, "", "nvcc fatal   : Unknown option '" + argv[i] + "'\n"};
    }
  }
  if (contains(replace_all(line, "-Xcompiler -std=", ""), "-std=gnu++")) {
    return {1, 0, "", "nvcc fatal   : Value 'gnu++14' is not defined for option 'std'\n"};
  }
  if (contains(line, "_20")) return {1, 0, "", "nvcc fatal   : Unsupported gpu architecture 'sm_20'\n"};
  return {.err = "a real warning\n"};
}

struct Fixture {
  Result build(const std::string& line, const std::string& modes = "") {
    Settings settings(all_policies());
    settings.read_file("dir = " + scratch.file("store").string() + "\npolicies = " + modes, "test",
                       Settings::Trust::User);
    Workspace workspace(settings, runner);
    runner.lines.clear();
    return nvcc_shim::build(workspace, all_policies(), parse(Tool::Nvcc, "/bin/sh", split(line, " ")));
  }

  Scratch scratch;
  FakeRunner runner;
  Fixture() { runner.answer = picky_nvcc; }
};

BOOST_FIXTURE_TEST_CASE(a_working_command_runs_once_as_given, Fixture) {
  const Result result = build("-E  a.cu -arch sm_90");
  BOOST_TEST(runner.lines == Strings{"-E a.cu -arch sm_90"}, boost::test_tools::per_element());
  BOOST_TEST(result.notes.empty());
}

BOOST_FIXTURE_TEST_CASE(repairs_stack_and_only_the_last_attempt_is_shown, Fixture) {
  const Result result = build("-E a.cu -m32 -fPIC -std=gnu++14 -arch=sm_20");
  BOOST_TEST(runner.lines.back() ==
             "-E a.cu --machine 64 -Xcompiler -fPIC -std=c++14 -Xcompiler -std=gnu++14 -arch=sm_75");
  BOOST_TEST(result.outcome.err == "a real warning\n");
  BOOST_TEST(result.notes.size() == 4);
  for (const std::string& line : split(render(result.notes.back(), BuildSystem::Make, false), "\n")) {
    BOOST_TEST(line.starts_with("nvcc-shim: "));
  }
}

BOOST_FIXTURE_TEST_CASE(repairing_twice_equals_repairing_once, Fixture) {
  const Strings flags = {
      "-m32", "-fPIC",      "-std=gnu++14", "-arch=sm_20", "-gencode=arch=compute_20,code=sm_80", "-Xcompiler=-m32,-g",
      "-O2",  "-arch=sm_90"};
  std::mt19937 random(3);
  for (int round = 0; round < 200; ++round) {
    std::string line = "-M a.cu";
    for (size_t count = random() % 6; count > 0; --count) line += " " + flags[random() % flags.size()];
    BOOST_TEST_REQUIRE(build(line).outcome.ok(), line);
    const std::string once = runner.lines.back();
    BOOST_TEST_REQUIRE(build(once).notes.empty(), line);
    BOOST_TEST_REQUIRE(runner.lines == Strings{once}, boost::test_tools::per_element());
  }
}

BOOST_FIXTURE_TEST_CASE(modes_decide_what_becomes_of_a_repair, Fixture) {
  BOOST_TEST(build("-E a.cu -arch=sm_20", "arch=off").notes.empty());
  BOOST_TEST(build("-E a.cu -arch=sm_20", "arch=warn").has(Note::Level::Withheld));
  BOOST_TEST(runner.lines.size() == 1);
  BOOST_TEST(build("-E a.cu -Xcompiler -m32", "machine64=warn").outcome.ok());
  BOOST_TEST(build("-E a.cu -Xcompiler -m32", "machine64=error").outcome.status == 1);
}

BOOST_FIXTURE_TEST_CASE(a_repair_that_does_not_help_ends_with_the_tools_status, Fixture) {
  runner.answer = [](const std::string&) {
    return Outcome{255, 0, "", "ptxas fatal   : Unresolved extern function '_Z1fi'\n"};
  };
  BOOST_TEST(build("-c a.cu -o " + scratch.file("a.o").string()).outcome.status == 255);
  BOOST_TEST(runner.lines.size() == 2);
}

BOOST_FIXTURE_TEST_CASE(only_compiles_without_lto_code_go_through_sccache, Fixture) {
  const Settings settings(all_policies());
  Workspace workspace(settings, runner);
  workspace.launcher = "/bin/sccache";
  BOOST_TEST(workspace.command_for(command("-c a.cu")).program == "/bin/sccache");
  for (const char* line : {"-dc -dlto a.cu", "-dc -gencode arch=compute_80,code=lto_80 a.cu", "a.o"}) {
    BOOST_TEST(workspace.command_for(command(line)).program == "/cuda/bin/nvcc", line);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
