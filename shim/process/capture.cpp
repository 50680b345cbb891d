#include "process/capture.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "process/signals.h"
#include "support/error.h"

namespace nvcc_shim {
namespace {

constexpr std::array<int, 2> kOwnStreams = {STDOUT_FILENO, STDERR_FILENO};

bool streams_are_one() {
  struct stat out {};
  struct stat err {};
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 && out.st_dev == err.st_dev &&
         out.st_ino == err.st_ino;
}

/// Returns an errno if standard output lost something. A reader that has stalled does not keep the shim from stopping.
int pass_on(int descriptor, std::string_view bytes) {
  std::array<pollfd, 2> events = {{{descriptor, POLLOUT, 0}, {signal_descriptor(), POLLIN, 0}}};
  while (!bytes.empty()) {
    poll(events.data(), events.size(), -1);
    if (caught_signal() != 0) break;
    const std::string_view piece = bytes.substr(0, PIPE_BUF);  // which a pipe with any room takes at once
    if (!write_all(descriptor, piece)) {
      const int error = errno;
      return descriptor == STDOUT_FILENO || streams_are_one() ? error : 0;
    }
    bytes.remove_prefix(piece.size());
  }
  return 0;
}

bool open_terminal(int like, Descriptor& reader, Descriptor& writer) {
  reader = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  std::array<char, 64> name{};
  if (!reader || unlockpt(reader.get()) != 0 || ptsname_r(reader.get(), name.data(), name.size()) != 0) return false;
  writer = Descriptor(open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  termios settings{};
  if (!writer || tcgetattr(writer.get(), &settings) != 0) return false;
  cfmakeraw(&settings);  // the user's terminal will add the carriage returns
  tcsetattr(writer.get(), TCSANOW, &settings);
  winsize size{};
  if (ioctl(like, TIOCGWINSZ, &size) == 0) ioctl(writer.get(), TIOCSWINSZ, &size);
  return true;
}

}  // namespace

Capture::Capture(const Command& command) : for_user_(command.for_user), is_unlimited_(command.holds_all_output) {
  // One stream for both keeps their order.
  if (!for_user_ || !streams_are_one()) streams_[0] = open_stream(STDOUT_FILENO, for_user_);
  streams_[1] = open_stream(STDERR_FILENO, for_user_);
}

Capture::Stream Capture::open_stream(int like, bool for_user) {
  Stream stream;
  if (!for_user || isatty(like) == 0 || !open_terminal(like, stream.reader, stream.writer)) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
    stream = {Descriptor(ends[0]), Descriptor(ends[1])};
  }
  fcntl(stream.reader.get(), F_SETFL, O_NONBLOCK);
  return stream;
}

void Capture::redirect() const {
  dup2(streams_[streams_[0].writer ? 0 : 1].writer.get(), STDOUT_FILENO);
  dup2(streams_[1].writer.get(), STDERR_FILENO);
}

std::array<int, 2> Capture::descriptors() const { return {streams_[0].reader.get(), streams_[1].reader.get()}; }

void Capture::drain() {
  std::array<char, 16384> block;
  for (size_t stream = 0; stream < streams_.size(); ++stream) {
    while (streams_[stream].reader && caught_signal() == 0) {
      const ssize_t length = read(streams_[stream].reader.get(), block.data(), block.size());
      if (length <= 0) break;
      keep(stream, {block.data(), static_cast<size_t>(length)});
    }
  }
}

void Capture::keep(size_t stream, std::string_view bytes) {
  std::string& text = streams_[stream].text;
  const bool fits = is_unlimited_ || text.size() + bytes.size() <= kLimit;
  const auto pass = [&](size_t to, std::string_view part) {
    write_error_ = std::max(write_error_, pass_on(kOwnStreams[to], part));
  };
  if (!fits && for_user_ && !std::exchange(overflowed_, true)) {
    for (size_t held = 0; held < streams_.size(); ++held) pass(held, streams_[held].text);
  }
  if (overflowed_) pass(stream, bytes);
  if (fits) text.append(bytes);
}

Outcome Capture::take() {
  return {.out = std::move(streams_[0].text),
          .err = std::move(streams_[1].text),
          .shown = overflowed_,
          .write_error = write_error_};
}

void show(Outcome& outcome) {
  if (std::exchange(outcome.shown, true)) return;
  outcome.write_error = pass_on(STDOUT_FILENO, outcome.out);
  outcome.write_error = std::max(outcome.write_error, pass_on(STDERR_FILENO, outcome.err));
}

}  // namespace nvcc_shim
