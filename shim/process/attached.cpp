#include "process/attached.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "process/process_tree.h"
#include "process/signals.h"
#include "process/spawn.h"

namespace nvcc_shim {
namespace {

Outcome attend(pid_t child) {
  if (const auto status = wait_for(child)) return with_status({}, *status);
  // The child gets a moment to stop in its own way: make deletes half-written targets.
  kill(child, caught_signal());
  constexpr int kPauseMicroseconds = 10'000;
  for (int round = 0; round < 200 && waitpid(child, nullptr, WNOHANG) == 0; ++round) usleep(kPauseMicroseconds);
  end_descendants();
  return {.status = 128 + caught_signal(), .signal = caught_signal()};
}

}  // namespace

Outcome run_attached(const Command& command) {
  leave_keyboard_to_child();
  const Child child = start(command);
  return child.pid == 0 ? child.failure : attend(child.pid);
}

void guard_against_kill() {
  static bool is_guarded = false;
  if (std::exchange(is_guarded, true)) return;
  keep_exit_statuses();
  const pid_t guard = getpid();
  const pid_t child = fork();
  if (child < 0) return;
  if (child == 0) {
    reopen_signal_descriptor();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != guard) std::raise(SIGTERM);
    return;
  }
  leave_keyboard_to_child();
  const Outcome outcome = attend(child);
  if (outcome.signal != 0) die_of(outcome.signal);
  _exit(outcome.status);  // without destructors: the child has removed what they would
}

}  // namespace nvcc_shim
