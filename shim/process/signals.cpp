#include "process/signals.h"

#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "support/error.h"

namespace nvcc_shim {
namespace {

std::atomic<int> caught = 0;
int event = -1;

void on_signal(int signal) {
  caught = signal;
  eventfd_write(event, 1);
}

}  // namespace

void catch_signals() {
  event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  // nvcc exits on SIGTERM without its children. This way they become the shim's, and can still be found.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action = {};
    action.sa_handler = on_signal;
    sigaction(signal, &action, nullptr);
  }
}

int caught_signal() { return caught; }
int signal_descriptor() { return event; }

void stop_if_interrupted() {
  if (caught != 0) throw Interrupted{caught};
}

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  _exit(128 + signal);
}

}  // namespace nvcc_shim
