#include "report/reporter.h"

#include <unistd.h>

#include "base/paths.h"
#include "cmdline/derive.h"
#include "process/process_tree.h"
#include "report/journal_notes.h"
#include "report/messages.h"
#include "support/environment.h"
#include "support/hash.h"
#include "support/variables.h"

namespace nvcc_shim {
namespace {

using Level = Note::Level;

/// One `nvcc-shim run`, else the outermost make or ninja, else nothing.
std::string current_build() {
  std::string build = environment(kBuildVariable);
  if (!build.empty()) return build;
  for (const ProcessInfo& process : ancestors()) {
    if (is_one_of(process.name, {"make", "gmake", "ninja", "ninja-build", "samu"})) {
      build = std::to_string(process.pid) + "-" + process.start_time;
    }
  }
  return build;
}

/// The output of a configure step's trial builds goes to a log that nobody reads.
bool is_trial_build(const std::string& output) { return is_trial_path(output) || contains(output, "/CompilerIdCUDA/"); }

/// Why a command failed is said with that command. The rest is said once a build.
std::vector<Note> news_in(Workspace& workspace, const Result& result, const std::string& build) {
  std::vector<Note> news;
  std::set<const Cause*> claimed;
  for (const Note& note : result.notes) {
    if (note.is_mere_note() && workspace.settings.is_on("quiet")) continue;
    const Cause* cause = note.finding.cause;
    const Strings topic = {build, std::string(cause->id), note.level == Level::Repaired ? "repaired" : ""};
    if (build.empty() || workspace.store.claim(hash_of(topic))) claimed.insert(cause);
    const bool explains_failure = !result.outcome.ok() && !note.is_mere_note() && note.level != Level::Warning;
    if ((explains_failure && !note.finding.is_told_once) || claimed.contains(cause) || workspace.has_shown_failure) {
      news.push_back(note);
    }
  }
  return news;
}

}  // namespace

void report(Workspace& workspace, const Invocation& requested, const Result& result) {
  const Strings outputs = requested.has(Option::Dryrun) ? Strings{} : outputs_of(requested);
  std::string output = outputs.empty() ? "" : outputs.front();
  if (requested.phase() == Phase::Configure) output = "CMakeCache.txt";
  JournalEntry entry{
      .dir = absolute_path(".").string(), .output = absolute_path(output).string(), .succeeded = result.outcome.ok()};
  if (!result.notes.empty() && !is_trial_build(entry.output)) entry.build = current_build();

  std::string text;
  for (const Note& note : news_in(workspace, result, entry.build)) {
    const std::string lines = render(note, build_system_of(entry.dir, output), wants_colour(STDERR_FILENO));
    if (!contains(text, lines)) text += lines;
  }
  write_all(STDERR_FILENO, workspace.scratch.with_labels(text));

  entry.notes = journal_notes(result.notes, requested, output);
  const bool is_journalled = !output.empty() && requested.phase() != Phase::Preprocess && !is_trial_build(entry.output);
  // A host compiler that links has just run the linker's hook, whose entry is for the same output.
  if (requested.tool == Tool::HostCompiler && requested.phase() == Phase::Link && is_journalled) {
    const std::optional<JournalEntry> link = workspace.journal.read(entry.output);
    if (link && link->build == current_build() && link->succeeded == entry.succeeded) {
      entry.build = link->build;
      append(entry.notes, link->notes);
    }
  }

  // A failed build tells nothing about whether the earlier repairs are still needed.
  if (is_journalled && (result.outcome.ok() || !entry.notes.empty())) workspace.journal.write(entry);
}

}  // namespace nvcc_shim
