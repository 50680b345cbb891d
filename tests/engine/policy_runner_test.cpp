#include <fmt/core.h>

#include "engine/engine.h"
#include "policies/findings.h"
#include "report/messages.h"
#include "tests/project.h"

namespace nvcc_shim {

/// Builds with policies that the test makes up, around a tool that fails until it is given -DFIXED.
struct MadeUpPolicies {
  static constexpr Cause kFault{.id = "fault", .summary = "a fault", .fix = {"fix it"}};
  /// What the policy "made-up" finds in each failure. A hook is a plain function, so this cannot be a member.
  static inline Finding found;

  Scratch scratch;
  FakeRunner runner;
  std::string output = scratch.file("app").string();
  std::vector<Policy> policies = {
      {.name = "made-up",
       .recover = [](const Invocation&, const Facts&, const Diagnostics&) { return Findings{found}; }}};

  MadeUpPolicies() {
    found = {.cause = &kFault, .evidence = "seen", .repair = Repair{add_flags({"-DFIXED"})}};
    runner.answer = [&](const std::string& line) {
      if (!contains(line, "-DFIXED")) return Outcome{.status = 7, .err = "the tool's error\n"};
      write_file(output, "program");
      return Outcome{};
    };
  }

  Result build(const std::string& settings_text = "") {
    Settings settings(policies);
    settings.read_file(fmt::format("dir = {}\n{}", scratch.file("store").string(), settings_text), "test",
                       Settings::Trust::User);
    BOOST_TEST_REQUIRE(settings.problems().empty());
    Workspace workspace(settings, runner);
    runner.lines.clear();
    return nvcc_shim::build(workspace, policies, parse(Tool::Nvcc, "/bin/sh", {"a.o", "-o", output}));
  }
};

BOOST_FIXTURE_TEST_SUITE(policy_runner_test, MadeUpPolicies)

using Level = Note::Level;

/// The shim has no name for a symbol with a blank in it, so this step always fails.
const Repair kFailingStep{Bind{{{"no name", "f"}}}};

BOOST_AUTO_TEST_CASE(a_guess_is_made_only_in_mode_guess) {
  found.repair->confidence = Confidence::Guess;
  const Result withheld = build();
  BOOST_TEST(withheld.outcome.status == 7);
  BOOST_TEST(contains(render(withheld.notes.at(0), BuildSystem::Make, false),
                      "not repaired, as made-up=fix; NVCC_SHIM_POLICIES=made-up=guess would add -DFIXED"));
  BOOST_TEST(build("policies = all=guess").outcome.ok());
  policies[0].guesses_in_fix_mode = true;
  BOOST_TEST(!build().outcome.ok());
  BOOST_TEST(build("made-up = fix").outcome.ok());
}

BOOST_AUTO_TEST_CASE(a_change_that_may_fail_gives_way_to_its_fallback) {
  Finding attempt = found;
  attempt.repair = Repair{CommandChange{.flags = {{{"a.o"}, {"-DUSELESS"}}}}};
  attempt.may_fail = true;
  attempt.otherwise = {found};
  found = attempt;
  const Result result = build();
  BOOST_TEST(result.outcome.ok());
  BOOST_TEST(!contains(runner.lines.back(), "-DUSELESS"));
  BOOST_TEST(result.notes.size() == 1);
}

BOOST_AUTO_TEST_CASE(mode_guess_does_all_that_fix_does) {
  BOOST_TEST(build("made-up = guess").outcome.ok());
  found = {.cause = &kFault, .verdict = Verdict::Refuse};
  BOOST_TEST(build("made-up = guess").has(Level::Refusal));
}

BOOST_AUTO_TEST_CASE(a_failed_step_is_no_repair_and_its_error_is_shown_once) {
  found.repair = kFailingStep;
  const Result result = build();
  BOOST_TEST(result.outcome.err == "the tool's error\nnvcc-shim: cannot bind a symbol named 'no name'\n");
  BOOST_TEST(result.notes.empty());
  BOOST_TEST(runner.lines.size() == 1);
}

BOOST_AUTO_TEST_CASE(a_failed_step_fails_a_command_that_the_tool_let_through) {
  policies[0].review = [](const Invocation&, const Facts&) {
    return Findings{{.cause = &kFault, .repair = kFailingStep}};
  };
  policies[0].recover = nullptr;
  runner.answer = [&](const std::string&) {
    write_file(output, "a wrong program");
    return Outcome{};
  };
  BOOST_TEST(build().outcome.status == 1);
  BOOST_TEST(!is_file(output));
}

BOOST_AUTO_TEST_CASE(an_earlier_policy_may_repair_what_a_failed_step_printed) {
  found.repair = kFailingStep;
  const auto rescue = [](const Invocation&, const Facts&, const Diagnostics& failure) {
    if (!failure.mentions("cannot bind")) return Findings{};
    return Findings{{.cause = &kFault, .evidence = "rescued", .repair = Repair{add_flags({"-DFIXED"})}}};
  };
  policies.insert(policies.begin(), {.name = "rescuer", .recover = rescue});
  policies[1].recover = [](const Invocation& invocation, const Facts&, const Diagnostics&) {
    return invocation.has_flag("-DFIXED") ? Findings{} : Findings{found};
  };
  const Result result = build();
  BOOST_TEST(result.outcome.ok());
  BOOST_TEST(result.notes.at(0).finding.evidence == "rescued");
}

BOOST_AUTO_TEST_CASE(a_step_that_may_fail_gives_way_to_its_fallback) {
  const Finding fallback = found;
  found = {.cause = &kFault, .repair = kFailingStep, .may_fail = true, .otherwise = {fallback}};
  const Result result = build();
  BOOST_TEST((result.outcome.ok() && result.outcome.err.empty()));
}

BOOST_AUTO_TEST_CASE(a_change_that_does_not_fit_is_not_reported_as_made) {
  found.repair = Repair{CommandChange{.flags = {{{"-absent"}, {"-DFIXED"}}}}};
  BOOST_TEST(build().notes.empty());
  BOOST_TEST(runner.lines.size() == 1);
}

BOOST_AUTO_TEST_CASE(a_repair_that_fails_its_check_is_withdrawn) {
  Project project;
  project.compile_each("other");
  runner.answer = [&, tool = runner.answer](const std::string& line) {
    Outcome outcome = tool(line);
    if (outcome.ok()) write_file(output, read_file(project.path("other.o")).value_or(""));
    return outcome;
  };
  found.repair->checks = {ServesGpus{{75, 80, 90}}};
  BOOST_TEST(build().outcome.ok());

  found.repair->checks = {ServesGpus{{70, 80}}};
  const Result result = build();
  BOOST_TEST(result.outcome.status == 7);
  BOOST_TEST(result.outcome.err == "the tool's error\n");
  BOOST_TEST(!is_file(output));
  BOOST_TEST(!result.has(Level::Repaired));
  BOOST_TEST(contains(render(result.notes.at(0), BuildSystem::Make, false), "the result has no code for sm_70,"));
}

BOOST_AUTO_TEST_CASE(an_overlay_puts_real_files_on_the_include_path) {
  std::get<CommandChange>(found.repair->action).header_overlays = {"helpers"};
  BOOST_TEST(build().outcome.ok());
  const std::string dir(after(before(runner.lines.back(), " "), "-I"));
  BOOST_TEST(read_file(dir + "/helper_cuda.h").value_or("").starts_with("// Supplied by nvcc-shim"));
}

BOOST_AUTO_TEST_CASE(the_log_has_each_command_each_finding_and_each_reason) {
  const std::string log = scratch.file("log").string();
  build("log = " + log);
  build(fmt::format("log = {}\nmade-up = warn", log));
  build(fmt::format("log = {}\nmade-up = off", log));
  found = decline("it is not its day").front();
  build("log = " + log);
  const std::string text = read_file(log).value_or("");
  for (const char* part : {"  run: /bin/sh a.o -o ", "    status 7 after ", "    | the tool's error\n",
                           "  made-up: found fault: seen\n", "  made-up: repair: add -DFIXED\n", "  result: status 0\n",
                           "  made-up: declined: mode warn does not allow it to add -DFIXED\n",
                           "  made-up: declined: it is off\n", "  made-up: declined: it is not its day\n"}) {
    BOOST_TEST(contains(text, part), part);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
