// Starts real programs. They inherit every open descriptor, make's jobserver among them.
#pragma once

#include "nvcc_shim/runner.h"

namespace nvcc_shim {

class ProcessRunner final : public Runner {
 public:
  /// A program that cannot be started gives status 127, as in a shell.
  /// After a signal it ends the child and the child's children, then throws Interrupted.
  Outcome run(const Command& command) override;
};

/// Runs the command on the shim's own streams, and passes signals on to it.
Outcome run_attached(const Command& command);

/// Becomes the command.
[[noreturn]] void become(const Command& command);

}  // namespace nvcc_shim
