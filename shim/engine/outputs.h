// Keeps a build from taking an output for done that is not what it should be.
#pragma once

#include "toolkit/workspace.h"

namespace nvcc_shim {

/// Call before an output is written that is not final. If the shim is then killed outright, the output still goes.
void guard_outputs(const Workspace& workspace);

void discard_outputs(const Invocation& invocation);

/// Moves a command's outputs out of make's sight while they are in doubt. They are gone unless restored.
class Quarantine {
 public:
  Quarantine(Workspace& workspace, const Invocation& invocation);
  void restore() const;

 private:
  struct Move {
    fs::path output;
    fs::path aside;
  };

  std::vector<Move> moves_;
};

}  // namespace nvcc_shim
