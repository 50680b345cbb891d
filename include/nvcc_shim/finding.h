// What a policy found, and what it proposes.
#pragma once

#include <string>
#include <vector>

#include "nvcc_shim/cause.h"
#include "nvcc_shim/edit.h"

namespace nvcc_shim {

enum class Verdict {
  Repair,   // apply the edits
  Advise,   // say so as a note, in any mode
  Warn,     // say so and go on
  Explain,  // say so if the command fails
  Refuse,   // fail the command even if the tool would not
};

/// The change to the build's own flags that makes a repair unnecessary.
struct FlagChange {
  Strings files;  // sources to compile differently; empty for the command at hand
  Strings add;
  Strings remove;
};

struct Finding {
  const Cause* cause = nullptr;
  Verdict verdict = Verdict::Repair;
  Location location;
  std::string evidence;
  std::string repair;  // what the edits do, as an order: "add -lcuda"
  Strings remarks;     // what else the user must know
  std::string fix;     // where it can be more exact than the cause's
  FlagChange change;
  Edits edits;
  /// If the edits cannot be carried out, the command fails, unless it may go on with the findings in `otherwise`.
  bool may_fail = false;
  std::vector<Finding> otherwise;
};

using Findings = std::vector<Finding>;

}  // namespace nvcc_shim
