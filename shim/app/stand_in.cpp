#include "app/stand_in.h"

#include <fmt/core.h>

#include <cstring>

#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "engine/engine.h"
#include "engine/outputs.h"
#include "hooks/cache_in_front.h"
#include "hooks/cmake_probe.h"
#include "hooks/hook_files.h"
#include "policies/registry.h"
#include "process/capture.h"
#include "process/process_runner.h"
#include "process/signals.h"
#include "process/spawn.h"
#include "report/messages.h"
#include "report/reporter.h"
#include "support/environment.h"
#include "support/error.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// What is left to do once the workspace is gone: exit, or become another command.
using Ending = std::variant<Outcome, Command>;

std::string describe(const Request& request) {
  return fmt::format("request: {} {}", shell_quote(request.named.empty() ? "nvcc-shim" : request.named),
                     shell_line(request.argv));
}

bool is_below_shim(const Request& request) {
  return !environment(kActiveVariable).empty() ||
         (request.tool == Tool::HostCompiler && !environment(kCompilingVariable).empty());
}

bool builds_nothing(const Invocation& invocation) {
  // Given a file of no known type, -run just starts it.
  const auto is_known_input = [](const Argument& argument) { return argument.file != FileKind::Unknown; };
  return invocation.phase() == Phase::Query || (invocation.tool == Tool::Linker && !invocation.links()) ||
         (invocation.has(Option::Run) && !any(invocation.arguments, is_known_input));
}

/// The program that -run would have started, as nvcc starts it.
Command built_program(Workspace& workspace, const Invocation& invocation) {
  const std::string output = outputs_of(invocation).at(0);
  Command command{"/bin/sh",
                  {"-c", fmt::format("exec {} {}", shell_quote(contains(output, "/") ? output : "./" + output),
                                     join(invocation.items(Option::RunArguments), " "))}};
  const Strings& dirs = workspace.toolkits.describe(find_nvcc("", invocation.program).string()).library_dirs;
  if (!dirs.empty()) {
    command.environment["LD_LIBRARY_PATH"] = prepend_to_list(dirs.front(), environment("LD_LIBRARY_PATH"));
  }
  return command;
}

/// A build directory that names the real nvcc outlives `nvcc-shim run`, and should not depend on the shim afterwards.
void offer_link_hooks(Workspace& workspace, const Request& request, Outcome& outcome) {
  const auto programs = find_programs(request.named);
  if (!programs.empty() && first_real({programs.front()})) return;
  if (const auto hooks = linker_hooks(workspace.store)) outcome.err = with_link_hooks(std::move(outcome.err), *hooks);
}

/// The tool wrote to the shim's pipe, and so never learnt that the disk is full.
void fail_if_result_is_lost(const Invocation& invocation, Outcome& outcome) {
  if (outcome.write_error == 0 || !outcome.ok()) return;
  const auto is_standard_output = [](const std::string& path) {
    return is_one_of(path, {"-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"});
  };
  if (!all(outputs_of(invocation), is_standard_output)) return;
  stop_if_interrupted();  // as by SIGPIPE, which needs no message
  say(std::string("error: cannot write standard output: ") + std::strerror(outcome.write_error));
  outcome.status = 1;
}

Ending repair_and_run(const Request& request, const Settings& settings, Command& original) {
  ProcessRunner runner;
  Workspace workspace(settings, runner);
  workspace.trace.add(describe(request));
  workspace.sees_host_link = !environment(kProgramVariable).empty() || is_in_hooked_cmake_build();
  if (!request.cache.empty()) workspace.launcher = request.cache;
  catch_signals();
  Invocation invocation = read_invocation(workspace, request, original.program);
  if (invocation.edited) {
    original.arguments = flat_argv(invocation);
    if (request.tool == Tool::Nvcc) original.environment.merge(bare_nvcc(original.program, {}).environment);
  }
  if (builds_nothing(invocation)) {
    workspace.trace.add("passed on unchanged: it builds nothing");
    return with_launcher(request.cache, original);
  }
  if (request.tool == Tool::Nvcc) {
    for (const std::string& problem : settings.problems()) say("warning: " + problem);
  }
  if (names_dead_path(request)) invocation.program = request.named;

  // The program of -run must have the terminal and its signals to itself, and must not run before it has been checked.
  const bool runs_program = invocation.has(Option::Run) && invocation.links();
  workspace.guards_outputs = !runs_program;
  // Until it is checked, the first result of such a command may be a wrong program.
  if (request.tool == Tool::Nvcc && (invocation.links() || invocation.has_several_steps())) guard_outputs(workspace);
  Result result = is_replayed_by_cache(invocation)
                      ? build_for_cache(workspace, all_policies(), invocation)
                      : build(workspace, all_policies(),
                              runs_program ? rewrite(invocation, {Option::Run, Option::RunArguments}) : invocation);
  if (is_cmake_probe(invocation)) offer_link_hooks(workspace, request, result.outcome);
  show(result.outcome);
  fail_if_result_is_lost(invocation, result.outcome);
  report(workspace, invocation, result);
  if (runs_program && result.outcome.ok()) return built_program(workspace, invocation);
  return std::move(result.outcome);
}

}  // namespace

int stand_in(const Request& request) {
  const Settings settings = Settings::load(all_policies());
  Command original = real_command(request.tool, real_tool(request, settings), request.argv);
  if (settings.is_on("disable") || is_below_shim(request)) {
    if (!is_below_shim(request))
      Trace(settings.text("log")).add(describe(request) + "\npassed on unchanged: the shim is disabled");
    if (names_dead_path(request)) original.program = request.named;
    exec(with_launcher(request.cache, original));
  }
  Ending ending;
  try {
    ending = repair_and_run(request, settings, original);
  } catch (const FatalError&) {
    throw;
  } catch (const std::exception& error) {
    say(fmt::format("{}{}; running the command unchanged", "warning: ", error.what()));
    Trace(settings.text("log")).add(fmt::format("{}\npassed on unchanged: {}", describe(request), error.what()));
    ending = with_launcher(request.cache, original);
  }
  stop_if_interrupted();
  if (const Command* successor = std::get_if<Command>(&ending)) exec(*successor);
  const Outcome& outcome = std::get<Outcome>(ending);
  if (outcome.signal != 0) die_of(outcome.signal);
  return outcome.status;
}

}  // namespace nvcc_shim
