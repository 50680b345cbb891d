// What a policy found, and what it proposes.
#pragma once

#include <optional>

#include "nvcc_shim/cause.h"
#include "nvcc_shim/repair.h"

namespace nvcc_shim {

/// What to do about a finding that has no repair.
enum class Verdict {
  Explain,   // say so if the command fails
  Advise,    // say so as a note, in any mode
  Warn,      // say so and go on
  Refuse,    // fail the command even if the tool would not
  Split,     // run each step of the command by itself, since only its objects can tell more
  Withdraw,  // take back the repair for this cause, whose result is not what it promised
  Decline,   // do nothing; the evidence says why, for the log
};

struct Finding {
  /// Null for a finding that the user is not told of.
  const Cause* cause = nullptr;
  Verdict verdict = Verdict::Explain;
  Location location;
  std::string evidence;
  std::optional<Repair> repair;
  Strings remarks;                    // what else the user must know
  std::string fix;                    // where it can be more exact than the cause's, and the repair does not tell it
  bool fix_is_the_only_one = false;   // the cause's own would be wrong here, in any build system's terms
  bool is_told_once = false;          // in a build, even to commands that fail for it
  bool is_told_only_if_made = false;  // a repair that a later command gives the warning for

  /// A repair that cannot be carried out fails the command, unless it may fail. A change to the command that may fail
  /// is withdrawn if the command ends in a failure. `otherwise` takes the place of a repair that failed or was
  /// withdrawn.
  bool may_fail = false;
  std::vector<Finding> otherwise;
};

using Findings = std::vector<Finding>;

}  // namespace nvcc_shim
