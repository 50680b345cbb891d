// What a policy's mode makes of a finding.
#pragma once

#include "engine/result.h"

namespace nvcc_shim {

/// The least mode in which the policy makes this repair.
Mode mode_needed(const Policy& policy, const Repair& repair);

///                 guess      fix        warn       error
///  exact repair   Repaired   Repaired   Withheld   Refusal
///  a guess        Repaired   Withheld   Withheld   Refusal
///  Refuse         Refusal    Refusal    Warning    Refusal
///  Warn           Warning    Warning    Warning    Refusal
/// Explain and Advise are the same in every mode. Split and Decline give no note, and nor does mode `off`.
std::optional<Note::Level> apply_mode(const Policy& policy, Mode mode, const Finding& finding);

}  // namespace nvcc_shim
