#include "toolkit/workspace.h"

#include "cmdline/parser.h"
#include "cmdline/words.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// An option file of nvcc's cannot hold every option, so it gets only the inputs, which are what makes a line long.
Words through_file(Scratch& scratch, const Invocation& invocation) {
  if (invocation.tool != Tool::Nvcc)
    return {"@" + scratch.file("arguments", render_option_file(flat_words(invocation))).string()};
  const fs::path inputs = scratch.file("inputs", render_option_file(invocation.items(Option::Input)));
  return flat_words(rewrite(invocation, {Option::Input}, {"-optf", inputs.string()}));
}

}  // namespace

Workspace::Workspace(const Settings& settings, Runner& runner)
    : settings(settings),
      runner(runner),
      store(settings.text("dir").empty() ? fs::path() : absolute_path(settings.text("dir")), settings.store_limit()) {}

Command Workspace::command_for(const Invocation& invocation) {
  Words words = invocation.edited ? flat_words(invocation) : command_line(invocation);
  constexpr size_t kLongestLine = 100'000;
  if (invocation.edited && invocation.tool != Tool::Ptxas && join(words, " ").size() > kLongestLine) {
    words = through_file(scratch, invocation);
  }
  const bool is_nvcc = invocation.tool == Tool::Nvcc;
  Command command = is_nvcc && invocation.edited ? bare_nvcc(invocation.program, std::move(words))
                                                 : below_shim(invocation.program, std::move(words));
  // A host compiler may go on to link, and the hooks must see that.
  if (invocation.tool == Tool::HostCompiler) command.environment = {{kCompilingVariable, "1"}};
  command.input_file = input_file;
  const std::string& launcher = settings.text("launcher");
  if (is_nvcc && !launcher.empty() && invocation.phase() == Phase::Compile && !invocation.has(Option::Dryrun)) {
    command.arguments.insert(command.arguments.begin(), std::exchange(command.program, launcher));
  }
  return command;
}

Outcome Workspace::must_run(const Command& command) {
  Outcome outcome = runner.run(command);
  if (!outcome.ok()) throw RepairFailed(std::move(outcome));
  return outcome;
}

}  // namespace nvcc_shim
