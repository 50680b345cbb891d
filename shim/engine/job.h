// One command on its way through the engine.
#pragma once

#include <optional>
#include <set>

#include "nvcc_shim/finding.h"
#include "nvcc_shim/policy.h"
#include "recipes/recorder.h"

namespace nvcc_shim {

/// A finding, and what came of it.
struct Note {
  enum class Level {
    Repaired,
    Advice,
    Withheld,  // a repair that the policy's mode does not allow
    Warning,
    Explanation,
    Refusal,
  };

  const Policy* policy = nullptr;
  Finding finding;
  Level level = Level::Warning;
  Mode mode = Mode::Fix;

  [[nodiscard]] bool is_mere_note() const { return level == Level::Repaired || level == Level::Advice; }
};

struct Result {
  Outcome outcome;
  std::vector<Note> notes;

  [[nodiscard]] bool has(Note::Level level) const {
    return any(notes, [&](const Note& note) { return note.level == level; });
  }
};

struct Job {
  Invocation requested;
  bool is_inner_step = false;
  Invocation current = requested;
  bool is_relocated = false;

  Result result;
  bool has_run = false;
  std::optional<HeaderWatch> watch;  // of the last run
  /// How a repair's own step failed. It counts as a failure of the command, until another repair succeeds.
  std::optional<Outcome> failed_repair_step;
  const Policy* split_requested_by = nullptr;
  bool may_predict = true;
  /// Each repair is tried once on each form of the command.
  std::set<std::string> tried;
};

}  // namespace nvcc_shim
