#include "hooks/cache_in_front.h"

#include "base/source_guesses.h"
#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "engine/engine.h"
#include "facts/project_sources.h"
#include "process/process_tree.h"

namespace nvcc_shim {

bool is_replayed_by_cache(const Invocation& invocation) {
  if (!invocation.has(Option::Dryrun) || invocation.phase() != Phase::Compile ||
      invocation.cuda_sources().size() != 1) {
    return false;
  }
  const std::vector<ProcessInfo> parents = ancestors();
  return !parents.empty() && parents.front().name == "sccache";
}

Result build_for_cache(Workspace& workspace, const std::vector<Policy>& policies, const Invocation& dry_run) {
  Result result = build(workspace, policies, dry_run);
  // A trial costs a whole compile, even on a cache hit, so only a file that looks the part gets one.
  const std::vector<SourceFile> sources = read_project_sources(dry_run);
  const bool may_need_rdc =
      !dry_run.is_relocatable() && (seems_to_call_out(sources) || seems_to_launch_on_device(sources));
  const bool may_need_lockstep = result.has(Note::Level::Repaired) && mentions_words_of_lockstep(sources);
  if (!result.outcome.ok() || !(may_need_rdc || may_need_lockstep)) return result;

  const Invocation trial =
      rewrite(without_outputs(dry_run), {Option::Dryrun}, {"-o", workspace.scratch.file("trial.o").string()});
  const std::vector<Note> notes = build(workspace, policies, trial).notes;
  const auto is_beyond_dry_run = [&](const Note& note) {
    return note.level == Note::Level::Repaired &&
           !any(result.notes, [&](const Note& known) { return known.finding.cause == note.finding.cause; });
  };
  const auto needed = std::find_if(notes.begin(), notes.end(), is_beyond_dry_run);
  if (needed == notes.end()) return result;
  Finding finding = needed->finding;
  finding.repair.reset();
  finding.remarks = {"sccache in front of the shim runs nvcc's steps by itself, so the shim cannot repair them",
                     "swap the two: take sccache out of the command (CMAKE_CUDA_COMPILER_LAUNCHER), and set "
                     "NVCC_SHIM_LAUNCHER=sccache"};
  return {{.status = 1}, {{needed->policy, finding, Note::Level::Refusal}}};
}

}  // namespace nvcc_shim
