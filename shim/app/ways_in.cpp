// run, env and toolkit: the commands that put the shim in a build's way.
#include <fmt/core.h>
#include <unistd.h>

#include <span>

#include "app/commands.h"
#include "app/stand_in.h"
#include "base/tool_names.h"
#include "hooks/hook_files.h"
#include "hooks/mirror.h"
#include "hooks/probes.h"
#include "process/attached.h"
#include "process/capture.h"
#include "process/signals.h"
#include "process/spawn.h"
#include "report/messages.h"
#include "support/environment.h"
#include "support/error.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

void summarise(const std::vector<JournalEntry>& entries) {
  std::map<std::string, int> counts;
  int commands = 0;
  for (const JournalEntry& entry : entries) {
    std::set<std::string> policies;
    for (const JournalNote& note : entry.notes) {
      if (note.repaired) policies.insert(note.policy);
    }
    for (const std::string& policy : policies) ++counts[policy];
    commands += policies.empty() ? 0 : 1;
  }
  if (commands == 0) return;
  Strings parts;
  for (const auto& [policy, count] : counts) parts.push_back(policy + " " + std::to_string(count));
  say(fmt::format("repaired {}{}{}); `nvcc-shim report` lists the permanent fixes", commands,
                  commands == 1 ? " command (" : " commands (", join(parts, ", ")));
}

void name_unrepaired_probes(Workspace& workspace, const std::string& build, const std::vector<JournalEntry>& entries,
                            bool has_failed) {
  constexpr size_t kMostNamed = 10;
  Strings repaired;
  for (const JournalEntry& entry : entries) {
    for (const JournalNote& note : entry.notes) repaired.push_back(note.evidence);
  }
  const Strings probes = take_unrepaired_probes(workspace.store, build, has_failed, repaired);
  if (probes.empty()) return;
  say("note: these commands looked like probes, which need the true answer, so they were not repaired:");
  for (const std::string& probe : std::span(probes).first(std::min(probes.size(), kMostNamed))) say("  " + probe);
  if (probes.size() > kMostNamed) say(fmt::format("  and {} more", probes.size() - kMostNamed));
  say("  NVCC_SHIM_PROBES=repair repairs them too");
}

}  // namespace

int run_build(Workspace& workspace, const Arguments& arguments) {
  const Strings& argv = arguments.operands;
  if (workspace.settings.is_on("disable")) {
    const Strings rest(argv.begin() + 1, argv.end());
    // The nvcc on PATH may be the script that started this run.
    if (tool_named(argv.front()) == Tool::Nvcc) return stand_in({Tool::Nvcc, argv.front(), rest});
    exec({argv.front(), rest});
  }
  // Through env, the command's own start passes the exec hook too, and it may begin with NAME=value.
  Command command{"/usr/bin/env", {"--"}};
  append(command.arguments, argv);
  command.environment = run_environment(workspace);
  command.environment[kActiveVariable] = std::nullopt;
  command.environment[kAudibleVariable] = is_silenced() ? std::nullopt : std::optional<std::string>("1");
  if (!environment(kBuildVariable).empty()) exec(command);  // the outer run will sum up

  const std::string build = std::to_string(getpid()) + "-" + std::to_string(now());
  command.environment[kBuildVariable] = build;
  catch_signals();
  Outcome outcome = run_attached(command);
  show(outcome);
  if (outcome.signal != 0) throw Interrupted{outcome.signal};
  const std::vector<JournalEntry> built = those_where(
      workspace.journal.entries(), [&](const JournalEntry& entry) { return entry.build == build && entry.succeeded; });
  if (!workspace.settings.is_on("quiet")) summarise(built);
  name_unrepaired_probes(workspace, build, built, !outcome.ok());
  return outcome.status;
}

int print_environment(Workspace& workspace, const Arguments& /*arguments*/) {
  for (const auto& [name, value] : shell_environment(workspace)) {
    print(fmt::format("export {}={};\n", name, shell_quote(value.value_or(""))));
  }
  return 0;
}

int make_toolkit(Workspace& workspace, const Arguments& arguments) {
  const fs::path dir = absolute_path(arguments.operands.front());
  const Toolkit& toolkit = workspace.find_toolkit();
  make_mirror(toolkit, dir);
  print(fmt::format("{} mirrors CUDA {} in {}; its bin/nvcc is the shim\n", dir.string(), toolkit.version(),
                    toolkit.root));
  return 0;
}

}  // namespace nvcc_shim
