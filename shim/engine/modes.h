// What a policy's mode makes of a finding.
#pragma once

#include "engine/result.h"

namespace nvcc_shim {

/// The least mode in which a policy makes this repair.
Mode mode_needed(const Repair& repair);

///                 guess      fix        warn       error
///  exact repair   Repaired   Repaired   Withheld   Refusal
///  a guess        Repaired   Withheld   Withheld   Refusal
///  Refuse         Refusal    Refusal    Warning    Refusal
///  Warn           Warning    Warning    Warning    Refusal
/// Explain and Advise are the same in every mode. The other verdicts give no note, and nor does mode `off`.
std::optional<Note::Level> apply_mode(Mode mode, const Finding& finding);

}  // namespace nvcc_shim
