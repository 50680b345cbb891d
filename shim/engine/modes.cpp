#include "engine/modes.h"

namespace nvcc_shim {

Mode mode_needed(const Repair& repair) { return repair.confidence == Confidence::Guess ? Mode::Guess : Mode::Fix; }

std::optional<Note::Level> apply_mode(Mode mode, const Finding& finding) {
  using Level = Note::Level;
  if (mode == Mode::Off) return std::nullopt;
  if (finding.repair) {
    if (mode == Mode::Error) return Level::Refusal;
    const bool is_allowed = mode == Mode::Guess || mode == mode_needed(*finding.repair);
    return is_allowed ? Level::Repaired : Level::Withheld;
  }
  switch (finding.verdict) {
    case Verdict::Explain: return Level::Explanation;
    case Verdict::Advise: return Level::Advice;
    case Verdict::Warn: return mode == Mode::Error ? Level::Refusal : Level::Warning;
    case Verdict::Refuse: return mode == Mode::Warn ? Level::Warning : Level::Refusal;
    case Verdict::Split:
    case Verdict::Withdraw:
    case Verdict::Decline: break;
  }
  return std::nullopt;
}

}  // namespace nvcc_shim
