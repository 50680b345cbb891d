#include "process/spawn.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/version.hpp>
#include <cstring>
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

#include <fmt/core.h>

#include "process/signals.h"
#include "support/environment.h"

namespace nvcc_shim {
namespace {

constexpr int kCannotStart = 127;

/// Words in the form that exec takes.
class CStrings {
 public:
  explicit CStrings(Strings argv) : words_(std::move(argv)) {
    for (std::string& arg : words_) pointers_.push_back(arg.data());
    pointers_.push_back(nullptr);
  }

  char** get() { return pointers_.data(); }

 private:
  Strings words_;
  std::vector<char*> pointers_;
};

Strings changed_environment(const EnvironmentChanges& changes) {
  Strings variables;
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
  return fmt::format("nvcc-shim: cannot run {}: {}\n", command.program, std::strerror(error));
}

void redirect_input(const Command& command) {
  if (!command.input_file.empty()) dup2(open(command.input_file.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
}

}  // namespace

Child start(const Command& command, const std::function<void()>& in_child) {
  keep_exit_statuses();
  CStrings variables(changed_environment(command.environment));
  const auto set_environment = [&](auto& executor) { executor.env = variables.get(); };
  const auto prepare_child = [&](auto& /*executor*/) {
    if (!command.dir.empty() && chdir(command.dir.c_str()) != 0) _exit(kCannotStart);
    redirect_input(command);
    if (in_child) in_child();
  };
  // Boost learns of a failed exec through a pipe, which a child of another thread would hold open.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  std::error_code error;
  bp::child child(bp::exe = path_of(command), bp::args = command.arguments, bp::extend::on_setup = set_environment,
                  bp::extend::on_exec_setup = prepare_child, error);
  child.detach();  // or its destructor would kill it
  if (error) return {.failure = {.status = kCannotStart, .err = cannot_start(command, error.value())}};
  return {child.id()};
}

std::optional<int> wait_for(pid_t child, std::array<int, 2> streams, const std::function<void()>& on_event) {
  const Descriptor exit_event(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
  constexpr int kPollMilliseconds = 5;  // for kernels before 5.3
  std::array<pollfd, 4> events = {{{streams[0], POLLIN, 0},
                                   {streams[1], POLLIN, 0},
                                   {signal_descriptor(), POLLIN, 0},
                                   {exit_event.get(), POLLIN, 0}}};
  for (;;) {
    poll(events.data(), events.size(), exit_event ? -1 : kPollMilliseconds);
    int status = 0;
    const bool ended = waitpid(child, &status, WNOHANG) != 0;
    if (on_event) on_event();
    if (caught_signal() != 0) return std::nullopt;
    if (ended) return status;
  }
}

Outcome with_status(Outcome outcome, int wait_status) {
  outcome.signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
  outcome.status = outcome.signal != 0 ? 128 + outcome.signal : WEXITSTATUS(wait_status);
  return outcome;
}

void exec(const Command& command) {
  Strings argv = {path_of(command)};
  append(argv, command.arguments);
  redirect_input(command);
  execve(argv.front().c_str(), CStrings(argv).get(), CStrings(changed_environment(command.environment)).get());
  write_all(STDERR_FILENO, cannot_start(command, errno));
  _exit(kCannotStart);
}

}  // namespace nvcc_shim
