#include "support/trace.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <ctime>

#include "base/text.h"
#include "support/files.h"

namespace nvcc_shim {
namespace {

std::string local_time() {
  const std::time_t seconds = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%F %T", localtime_r(&seconds, &parts));
  return text.data();
}

std::string start_of(const std::string& diagnostics) {
  constexpr size_t kMaxLines = 20;
  const Strings lines = split(diagnostics, "\r\n");
  std::string text;
  for (size_t index = 0; index < std::min(lines.size(), kMaxLines); ++index) text += "\n  | " + lines[index];
  if (lines.size() > kMaxLines) text += fmt::format("\n  | ({} more lines)", lines.size() - kMaxLines);
  return text;
}

}  // namespace

Trace::~Trace() {
  if (lines_.empty()) return;
  const std::string entry = fmt::format("[{}] process {} in {}\n{}\n", local_time(), getpid(),
                                        shell_quote(absolute_path(".").string()), lines_);
  const Descriptor file(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  // O_APPEND alone does not keep a long entry whole on a pipe or on NFS.
  if (file) flock(file.get(), LOCK_EX);
  if (file && write_all(file.get(), entry)) return;
  write_all(STDERR_FILENO,
            fmt::format("nvcc-shim: warning: cannot write the log {}: {}\n", path_, std::strerror(errno)));
}

void Trace::add(std::string_view text) {
  if (path_.empty()) return;
  const std::lock_guard lock(mutex_);
  for (const std::string& line : split(text, "\n")) lines_ += fmt::format("  {}\n", line);
}

Outcome TracingRunner::run(const Command& command) {
  if (!trace_) return runner_.run(command);
  std::string text = fmt::format("run: {} {}", shell_quote(command.program), shell_line(command.arguments));
  if (!command.dir.empty()) text += "\n  in " + shell_quote(command.dir);
  const int64_t started = now();
  try {
    Outcome outcome = runner_.run(command);
    const int64_t milliseconds = (now() - started) / 1'000'000;
    trace_.add(fmt::format("{}\n  status {} after {} ms{}", text, outcome.status, milliseconds, start_of(outcome.err)));
    return outcome;
  } catch (...) {
    trace_.add(text + "\n  did not finish");
    throw;
  }
}

}  // namespace nvcc_shim
