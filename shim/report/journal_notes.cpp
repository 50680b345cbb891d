#include "report/journal_notes.h"

#include <fmt/core.h>

#include "cmdline/change.h"

namespace nvcc_shim {
namespace {

const CommandChange* change_made_by(const Note& note) {
  if (note.level != Note::Level::Repaired) return nullptr;
  return std::get_if<CommandChange>(&note.finding.repair.value().action);
}

/// The later note stands for both, since its fix must get past both faults.
Note joined(const Note& earlier, Note later) {
  Finding& finding = later.finding;
  Repair& repair = finding.repair.value();
  const Repair& first = earlier.finding.repair.value();
  repair.action = compose(*change_made_by(earlier), *change_made_by(later));
  if (first.confidence == Confidence::Guess) repair.confidence = Confidence::Guess;
  append(repair.checks, first.checks);
  repair.description.clear();
  finding.evidence = fmt::format("{}; {}", earlier.finding.evidence, finding.evidence);
  return later;
}

/// The steps of a split command have the same flags, so several may make the same change.
Notes without_repeats(const Notes& notes) {
  Notes kept;
  for (const Note& note : notes) {
    const auto is_same_change = [&](const Note& other) {
      return change_made_by(other) != nullptr && other.finding.cause == note.finding.cause &&
             other.finding.repair == note.finding.repair;
    };
    if (note.level != Note::Level::Advice && !any(kept, is_same_change)) kept.push_back(note);
  }
  return kept;
}

Notes composed(const Notes& notes) {
  Notes result;
  for (Note note : notes) {
    // From the latest back, since a change builds on the one before it.
    for (size_t index = result.size(); index-- > 0;) {
      const CommandChange* first = change_made_by(result[index]);
      const CommandChange* second = change_made_by(note);
      if (first == nullptr || second == nullptr || !builds_on(*first, *second)) continue;
      note = joined(result[index], note);
      result.erase(result.begin() + static_cast<ptrdiff_t>(index));
    }
    result.push_back(std::move(note));
  }
  return result;
}

}  // namespace

std::vector<JournalNote> journal_notes(const Notes& notes, const Invocation& requested, const std::string& output) {
  const Strings sources = requested.sources();
  std::vector<JournalNote> kept;
  for (const Note& note : composed(without_repeats(notes))) {
    const Finding& finding = note.finding;
    JournalNote entry{.policy = std::string(note.policy->name),
                      .cause = std::string(finding.cause->id),
                      .repaired = note.level == Note::Level::Repaired,
                      .file = sources.size() == 1 ? sources.front() : output,
                      .location = finding.location,
                      .evidence = finding.evidence,
                      .repair = finding.repair,
                      .fix = finding.fix};
    if (finding.repair) {
      entry.wording = describe(*finding.repair);
      entry.change = flag_change_of(*finding.repair);
    }
    if (entry.change.files.size() == 1) entry.file = entry.change.files.front();
    kept.push_back(std::move(entry));
  }
  return kept;
}

}  // namespace nvcc_shim
