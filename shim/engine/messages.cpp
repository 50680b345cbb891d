#include "engine/messages.h"

#include <unistd.h>

#include "cmdline/derive.h"
#include "process/process_tree.h"
#include "support/environment.h"
#include "support/hash.h"
#include "support/variables.h"

namespace nvcc_shim {
namespace {

using Level = Note::Level;

constexpr std::string_view kPrefix = "nvcc-shim: ";

bool is_mere_note(const Note& note) { return note.level == Level::Repaired || note.level == Level::Advice; }

std::string headline(const Note& note, bool colour) {
  const auto [word, code] = is_mere_note(note)                                              ? std::pair("note", "36")
                            : note.level == Level::Withheld || note.level == Level::Warning ? std::pair("warning", "35")
                                                                                            : std::pair("error", "31");
  const auto paint = [&](const std::string& text, const std::string& style) {
    return colour ? "\x1b[" + style + "m" + text + "\x1b[0m" : text;
  };
  const std::string place = note.finding.location.text();
  return (place.empty() ? "" : paint(place + ":", "1") + " ") +
         paint(word + std::string(":"), "1;" + std::string(code)) + " " + note.finding.evidence + " [" +
         std::string(note.policy->name) + "]";
}

/// One `nvcc-shim run`, else the outermost make or ninja, else nothing.
std::string current_build() {
  std::string build = environment(kBuildVariable);
  if (!build.empty()) return build;
  for (const ProcessInfo& process : ancestors()) {
    if (is_one_of(process.name, {"make", "gmake", "ninja", "ninja-build", "samu"}))
      build = std::to_string(process.pid) + "-" + process.start_time;
  }
  return build;
}

/// The output of a configure step's trial builds goes to a log that nobody reads.
bool is_trial_build(const std::string& output) {
  return contains_any(output, {"/CMakeScratch/", "/CMakeTmp/", "/CompilerIdCUDA/", "/meson-private/"});
}

JournalNote journal_note(const Note& note, const Invocation& requested, const std::string& output) {
  const Finding& finding = note.finding;
  const Words sources = requested.sources();
  std::string file = sources.size() == 1 ? sources.front() : output;
  if (finding.change.files.size() == 1) file = finding.change.files.front();
  return {std::string(note.policy->name),
          std::string(finding.cause->id),
          note.level == Level::Repaired,
          file,
          finding.evidence,
          finding.repair,
          finding.fix,
          finding.change};
}

}  // namespace

bool wants_colour(int descriptor) {
  return isatty(descriptor) != 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

void say(std::string_view text) { write_all(STDERR_FILENO, std::string(kPrefix).append(text).append("\n")); }

std::string render(const Note& note, BuildSystem system, bool colour) {
  const Finding& finding = note.finding;
  const std::string policy(note.policy->name);
  Words lines;
  if (note.level == Level::Repaired) {
    lines.push_back("repair: " + finding.repair);
  } else if (!finding.edits.empty()) {
    lines.push_back("not repaired, as " + policy + "=" + name_of(note.mode) + "; NVCC_SHIM_POLICIES=" + policy +
                    "=fix would " + finding.repair);
  }
  append(lines, finding.remarks);
  const Fixes& general = finding.cause->fix;
  const bool is_exact = !finding.fix.empty() && general.special(system).empty();
  lines.push_back("fix: " + (is_exact ? finding.fix : std::string(general.in_terms_of(system))));

  std::string text = std::string(kPrefix) + replace_all(headline(note, colour), "\n", " ") + "\n";
  for (const std::string& line : lines)
    text.append(kPrefix).append("  ").append(replace_all(line, "\n", " ")).append("\n");
  return text;
}

BuildSystem build_system_of(const std::string& folder, const std::string& output) {
  if (contains(output, "CMakeFiles/") || is_folder(folder + "/CMakeFiles")) return BuildSystem::CMake;
  return status_of(folder + "/../.cproject") ? BuildSystem::Nsight : BuildSystem::Make;
}

void report(Workspace& workspace, const Invocation& requested, const Result& result) {
  const Words outputs = requested.has(Option::Dryrun) ? Words{} : outputs_of(requested);
  const std::string output = outputs.empty() ? "" : outputs.front();
  JournalEntry entry{.folder = absolute_path(".").string(),
                     .output = absolute_path(output).string(),
                     .succeeded = result.outcome.ok()};
  if (!result.notes.empty() && !is_trial_build(entry.output)) entry.build = current_build();

  std::string text;
  std::set<const Cause*> news;
  for (const Note& note : result.notes) {
    const Cause* cause = note.finding.cause;
    if (note.level != Level::Advice) entry.notes.push_back(journal_note(note, requested, output));
    if (is_mere_note(note) && workspace.settings.is_on("quiet")) continue;
    // Why a command failed is said with that command. The rest is said once a build.
    const bool explains_failure = !result.outcome.ok() && !is_mere_note(note) && note.level != Level::Warning;
    if (entry.build.empty() || workspace.store.claim(hash_of(Words{entry.build, std::string(cause->id),
                                                                   note.level == Level::Repaired ? "repaired" : ""})))
      news.insert(cause);
    if (explains_failure || news.contains(cause)) {
      const std::string lines = render(note, build_system_of(entry.folder, output), wants_colour(STDERR_FILENO));
      if (!contains(text, lines)) text += lines;
    }
  }
  write_all(STDERR_FILENO, workspace.scratch.with_labels(text));
  const bool is_journalled = !output.empty() && requested.phase() != Phase::Preprocess && !is_trial_build(entry.output);
  // A failed build tells nothing about whether the earlier repairs are still needed.
  if (is_journalled && (result.outcome.ok() || !entry.notes.empty())) workspace.journal.write(entry);
}

}  // namespace nvcc_shim
