// Runs real programs, and holds back their output.
#pragma once

#include "nvcc_shim/runner.h"

namespace nvcc_shim {

class ProcessRunner final : public Runner {
 public:
  /// A program that cannot be started gives status 127, as in a shell.
  /// After a signal it ends the child and the child's children, then throws Interrupted.
  Outcome run(const Command& command) override;
};

}  // namespace nvcc_shim
