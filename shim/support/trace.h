// The log that a user can turn on: what one run of the shim tried, found and decided.
#pragma once

#include <mutex>
#include <string_view>

#include "nvcc_shim/runner.h"

namespace nvcc_shim {

/// Collects one entry, and appends it to the file in one piece when it is destroyed. So the entries of a parallel
/// build do not interleave.
class Trace {
 public:
  /// With an empty path, nothing is kept.
  explicit Trace(std::string path) : path_(std::move(path)) {}
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  ~Trace();

  explicit operator bool() const { return !path_.empty(); }

  /// Adds lines to the entry. May be called from several threads at once.
  void add(std::string_view text);

 private:
  std::string path_;
  std::mutex mutex_;
  std::string lines_;
};

/// Runs commands with another runner, and traces each with its status and the start of its diagnostics.
class TracingRunner final : public Runner {
 public:
  TracingRunner(Runner& runner, Trace& trace) : runner_(runner), trace_(trace) {}
  Outcome run(const Command& command) override;

 private:
  Runner& runner_;
  Trace& trace_;
};

}  // namespace nvcc_shim
