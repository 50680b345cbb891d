#include "process/process_runner.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/version.hpp>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <functional>
#include <mutex>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include "process/capture.h"
#include "process/process_tree.h"
#include "process/signals.h"
#include "support/environment.h"

namespace nvcc_shim {
namespace {

constexpr int kCannotStart = 127;

/// Words in the form that exec takes.
class CStrings {
 public:
  explicit CStrings(Words words) : words_(std::move(words)) {
    for (std::string& word : words_) pointers_.push_back(word.data());
    pointers_.push_back(nullptr);
  }

  char** get() { return pointers_.data(); }

 private:
  Words words_;
  std::vector<char*> pointers_;
};

Words changed_environment(const EnvironmentChanges& changes) {
  Words variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!changes.contains(std::string(before(*variable, "=")))) variables.emplace_back(*variable);
  }
  for (const auto& [name, value] : changes) {
    if (value) variables.push_back(name + "=" + *value);
  }
  return variables;
}

std::string path_of(const Command& command) {
  if (contains(command.program, "/")) return command.program;
  const auto changed = command.environment.find("PATH");
  const auto found = find_programs(
      command.program, changed == command.environment.end() ? environment("PATH") : changed->second.value_or(""));
  return found.empty() ? command.program : found.front().string();
}

std::string cannot_start(const Command& command, int error) {
  return "nvcc-shim: cannot run " + command.program + ": " + std::strerror(error) + "\n";
}

/// Returns the child's pid, or 0 with `error` set.
pid_t start(const Command& command, const std::function<void()>& in_child, std::error_code& error) {
  CStrings variables(changed_environment(command.environment));
  const auto set_environment = [&](auto& executor) { executor.env = variables.get(); };
  const auto prepare_child = [&](auto& /*executor*/) {
    if (!command.folder.empty() && chdir(command.folder.c_str()) != 0) _exit(kCannotStart);
    if (!command.input_file.empty()) dup2(open(command.input_file.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    in_child();
  };
  // Boost learns of a failed exec through a pipe, which a child of another thread would hold open.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  bp::child child(bp::exe = path_of(command), bp::args = command.arguments, bp::extend::on_setup = set_environment,
                  bp::extend::on_exec_setup = prepare_child, error);
  child.detach();  // or its destructor would kill it
  return error ? 0 : child.id();
}

/// Waits for the child to end. Gives up, with no status, when `keep_waiting` returns false.
std::optional<int> wait_for(pid_t child, std::array<int, 3> watched, const std::function<bool()>& keep_waiting) {
  const Descriptor exit_event(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
  constexpr int kPollMilliseconds = 5;  // for kernels before 5.3
  std::array<pollfd, 4> events = {
      {{watched[0], POLLIN, 0}, {watched[1], POLLIN, 0}, {watched[2], POLLIN, 0}, {exit_event.get(), POLLIN, 0}}};
  for (;;) {
    poll(events.data(), events.size(), exit_event ? -1 : kPollMilliseconds);
    int status = 0;
    const bool ended = waitpid(child, &status, WNOHANG) != 0;
    if (!keep_waiting()) return std::nullopt;
    if (ended) return status;
  }
}

Outcome with_status(Outcome outcome, int wait_status) {
  outcome.signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
  outcome.status = outcome.signal != 0 ? 128 + outcome.signal : WEXITSTATUS(wait_status);
  return outcome;
}

/// nvcc leaves these behind when it gets SIGTERM.
void remove_temporary_files_of(pid_t child) {
  std::array<char, 32> prefix{};
  std::snprintf(prefix.data(), prefix.size(), "tmpxft_%08x_", static_cast<unsigned>(child));
  const std::string folder = environment("TMPDIR");
  for (const fs::path& entry : entries_of(folder.empty() ? "/tmp" : folder)) {
    if (entry.filename().string().starts_with(prefix.data())) remove_file(entry);
  }
}

}  // namespace

Outcome ProcessRunner::run(const Command& command) {
  stop_if_interrupted();
  Capture capture(command.for_user);
  const auto in_child = [&] {
    capture.redirect();
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // SIGKILL leaves the shim no chance to pass it on
  };
  std::error_code error;
  const pid_t child = start(command, in_child, error);
  if (error) return {.status = kCannotStart, .err = cannot_start(command, error.value())};

  const auto [out, err] = capture.descriptors();
  const auto status = wait_for(child, {out, err, signal_descriptor()}, [&] {
    capture.drain();
    return caught_signal() == 0;
  });
  if (!status) {
    end_descendants();
    remove_temporary_files_of(child);
    stop_if_interrupted();
  }
  return with_status(capture.take(), status.value_or(0));
}

Outcome run_attached(const Command& command) {
  leave_keyboard_to_child();
  std::error_code error;
  const pid_t child = start(
      command, [] {}, error);
  if (error) return {.status = kCannotStart, .err = cannot_start(command, error.value())};
  if (const auto status = wait_for(child, {-1, -1, signal_descriptor()}, [] { return caught_signal() == 0; })) {
    return with_status({}, *status);
  }
  // The command gets a moment to stop in its own way: make deletes half-written targets.
  kill(child, caught_signal());
  constexpr int kPauseMicroseconds = 10'000;
  for (int round = 0; round < 200 && waitpid(child, nullptr, WNOHANG) == 0; ++round) usleep(kPauseMicroseconds);
  end_descendants();
  return {.status = 128 + caught_signal(), .signal = caught_signal()};
}

void become(const Command& command) {
  Words words = {path_of(command)};
  append(words, command.arguments);
  if (!command.input_file.empty()) dup2(open(command.input_file.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  execve(words.front().c_str(), CStrings(words).get(), CStrings(changed_environment(command.environment)).get());
  write_all(STDERR_FILENO, cannot_start(command, errno));
  _exit(kCannotStart);
}

}  // namespace nvcc_shim
