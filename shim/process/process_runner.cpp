#include "process/process_runner.h"

#include <sys/prctl.h>

#include <csignal>
#include <cstdio>

#include "process/capture.h"
#include "process/process_tree.h"
#include "process/signals.h"
#include "process/spawn.h"
#include "support/environment.h"

namespace nvcc_shim {
namespace {

/// nvcc leaves these behind when it gets SIGTERM.
void remove_temporary_files_of(pid_t child) {
  std::array<char, 32> prefix{};
  std::snprintf(prefix.data(), prefix.size(), "tmpxft_%08x_", static_cast<unsigned>(child));
  const std::string dir = environment("TMPDIR");
  for (const fs::path& entry : entries_of(dir.empty() ? "/tmp" : dir)) {
    if (entry.filename().string().starts_with(prefix.data())) remove_file(entry);
  }
}

}  // namespace

Outcome ProcessRunner::run(const Command& command) {
  stop_if_interrupted();
  Capture capture(command);
  const Child child = start(command, [&] {
    capture.redirect();
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // SIGKILL leaves the shim no chance to pass it on
  });
  if (child.pid == 0) return child.failure;

  const auto status = wait_for(child.pid, capture.descriptors(), [&] { capture.drain(); });
  if (!status) {
    end_descendants();
    remove_temporary_files_of(child.pid);
    stop_if_interrupted();
  }
  return with_status(capture.take(), status.value_or(0));
}

}  // namespace nvcc_shim
