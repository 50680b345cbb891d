// nvcc-shim plan. Repairs need evidence, so the plan is a real build whose outputs go to a temporary directory.
#include <unistd.h>

#include <boost/filesystem/operations.hpp>
#include <mutex>

#include "app/commands.h"
#include "app/request.h"
#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "engine/engine.h"
#include "policies/registry.h"
#include "process/process_runner.h"
#include "process/signals.h"
#include "report/messages.h"

namespace nvcc_shim {
namespace {

/// Writes down the commands that build something, and how each ended.
class WitnessRunner final : public Runner {
 public:
  explicit WitnessRunner(Runner& runner) : runner_(runner) {}

  Outcome run(const Command& command) override {
    Command unseen = command;
    unseen.for_user = false;
    Outcome outcome = runner_.run(unseen);
    if (command.for_user || has(command.arguments, "-o")) {
      Strings argv = {command.program};
      append(argv, command.arguments);
      const std::lock_guard lock(mutex_);
      lines_.push_back("$ " + shell_line(argv) +
                       (outcome.ok() ? "" : "  # fails with status " + std::to_string(outcome.status)));
    }
    return outcome;
  }

  [[nodiscard]] const Strings& lines() const { return lines_; }

 private:
  Runner& runner_;
  std::mutex mutex_;
  Strings lines_;
};

Invocation into_scratch(Scratch& scratch, const Invocation& invocation, const fs::path& path) {
  const Invocation quiet = rewrite(without_outputs(invocation), {Option::Run, Option::RunArguments});
  const Strings outputs = outputs_of(invocation);
  if (outputs.size() > 1) {
    fs::create_directory(path);
    scratch.label(path, invocation.has(Option::OutputDir) ? invocation.value(Option::OutputDir) : ".");
    return rewrite(quiet, {}, {"-odir", path.string()});
  }
  scratch.label(path, outputs.empty() ? "-" : outputs.front());
  return rewrite(quiet, {}, {"-o", path.string()});
}

}  // namespace

int plan_command(Workspace& workspace, const Arguments& arguments) {
  ProcessRunner runner;
  WitnessRunner witness(runner);
  Workspace trial(workspace.settings, witness);
  catch_signals();
  const Request request{Tool::Nvcc, "", arguments.operands};
  const Invocation invocation = read_invocation(trial, request, real_tool(request, workspace.settings));
  const fs::path output = trial.scratch.file("output");
  const Result result = invocation.phase() == Phase::Query
                            ? Result{}
                            : build(trial, all_policies(), into_scratch(trial.scratch, invocation, output));

  // Only the outputs get their names back. Under its source's name, a temporary object would invite a harmful paste.
  std::string text =
      replace_all(join(witness.lines(), "\n"), output.string(), trial.scratch.with_labels(output.string())) + "\n";
  if (!result.has(Note::Level::Repaired)) {
    text = "$ " + shell_quote(invocation.program) + " " + shell_line(request.argv) + "\n";
    text += result.outcome.ok() ? "The command needs no repair, and runs unchanged.\n"
                                : "The command runs unchanged, and fails.\n";
  }
  if (!result.outcome.ok()) text += result.outcome.err;
  for (const Note& note : result.notes) {
    text += trial.scratch.with_labels(render(note, BuildSystem::Make, wants_colour(STDOUT_FILENO)));
  }
  print(text);
  return result.outcome.status;
}

}  // namespace nvcc_shim
