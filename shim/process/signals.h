// Stopping in good order: catch the signal, end the children, clean up, then die of it.
#pragma once

namespace nvcc_shim {

/// Catches SIGINT, SIGTERM, SIGHUP, SIGQUIT and SIGPIPE, except those that the shim's parent has it ignore.
void catch_signals();
/// From now on ^C and ^\ are not caught but ignored. The terminal sends them to the child too, which may survive them.
void leave_keyboard_to_child();

/// Call before a fork. If the shim was started with SIGCHLD ignored, the kernel would discard its children's statuses.
void keep_exit_statuses();

/// The signal caught, or 0.
int caught_signal();
/// Becomes readable, and stays so, once a signal is caught.
int signal_descriptor();
/// For the child of a fork, which would share it with its parent.
void reopen_signal_descriptor();
/// Throws Interrupted once a signal is caught.
void stop_if_interrupted();

[[noreturn]] void die_of(int signal);

}  // namespace nvcc_shim
