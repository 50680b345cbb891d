// Starts programs and waits for them. They inherit every open descriptor, make's jobserver among them.
#pragma once

#include <sys/types.h>

#include <array>
#include <functional>

#include "nvcc_shim/runner.h"

namespace nvcc_shim {

struct Child {
  pid_t pid = 0;    // 0 if it could not be started
  Outcome failure;  // then status 127, as in a shell
};

/// `in_child` runs between fork and exec.
Child start(const Command& command, const std::function<void()>& in_child = {});

/// Waits until the child has ended, or gives nothing once a signal is caught. `on_event` is called whenever one of
/// `streams` has something to read, and at the end.
std::optional<int> wait_for(pid_t child, std::array<int, 2> streams = {-1, -1},
                            const std::function<void()>& on_event = {});

/// `wait_status` is as waitpid gives it.
Outcome with_status(Outcome outcome, int wait_status);

/// Becomes the command.
[[noreturn]] void exec(const Command& command);

}  // namespace nvcc_shim
