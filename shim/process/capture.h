// Holds back a child's output until it is known whether the user should see it.
#pragma once

#include <array>

#include "nvcc_shim/runner.h"
#include "support/files.h"

namespace nvcc_shim {

class Capture {
 public:
  /// Beyond this much of one stream, output for the user is passed on as it comes, and other output is dropped.
  static constexpr size_t kLimit = size_t{4} << 20U;

  /// For the user, a stream that is a terminal is captured through one, so the child still writes colour.
  explicit Capture(const Command& command);

  /// In the child, between fork and exec.
  void redirect() const;

  /// The descriptors to wait on; -1 where there is none.
  [[nodiscard]] std::array<int, 2> descriptors() const;
  /// Takes what has arrived, without waiting.
  void drain();

  Outcome take();

 private:
  struct Stream {
    Descriptor reader;
    Descriptor writer;
    std::string text;
  };

  static Stream open_stream(int like, bool for_user);
  void keep(size_t stream, std::string_view bytes);

  bool for_user_;
  bool is_unlimited_;
  bool overflowed_ = false;
  int write_error_ = 0;
  std::array<Stream, 2> streams_;  // standard output, standard error
};

/// Writes captured output to the shim's own streams, unless that has been done.
void show(Outcome& outcome);

}  // namespace nvcc_shim
