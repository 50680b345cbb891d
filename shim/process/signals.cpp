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
std::atomic<bool> keyboard_is_childs = false;
std::atomic<int> event = -1;

void on_signal(int signal, siginfo_t* origin, void* /*context*/) {
  if (keyboard_is_childs && origin->si_code == SI_KERNEL && signal != SIGHUP) return;
  // nvcc exits on SIGTERM without its children. This way they become the shim's, and can still be found.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  caught = signal;
  eventfd_write(event, 1);
}

}  // namespace

void reopen_signal_descriptor() {
  const int old = event.exchange(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (old >= 0) close(old);
  if (caught != 0) eventfd_write(event, 1);
}

void catch_signals() {
  reopen_signal_descriptor();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO;
    sigaction(signal, &action, nullptr);
  }
}

void leave_keyboard_to_child() { keyboard_is_childs = true; }

void keep_exit_statuses() { std::signal(SIGCHLD, SIG_DFL); }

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
