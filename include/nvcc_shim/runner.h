// The one way in which the shim starts other programs.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "nvcc_shim/types.h"

namespace nvcc_shim {

/// Changes to the shim's own environment. No value unsets the variable.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

struct Command {
  std::string program;
  Strings arguments;
  std::string dir;  // empty for the shim's own
  EnvironmentChanges environment;
  std::string input_file;  // empty for the shim's standard input
  /// The user may get to see the output, so it is captured as their terminal would have received it.
  bool for_user = false;
  /// The output is a result, and not mere messages, so it is captured whole however long it is.
  bool holds_all_output = false;
};

struct Outcome {
  int status = 0;
  int signal = 0;  // that killed the program
  std::string out;
  std::string err;
  /// The output was too long to hold back. It has been passed on, and only its start is here.
  bool shown = false;
  int write_error = 0;  // the errno with which passing on standard output failed

  [[nodiscard]] bool ok() const { return status == 0; }
};

class Runner {
 public:
  virtual ~Runner() = default;
  /// May be called from several threads at once.
  virtual Outcome run(const Command& command) = 0;
};

}  // namespace nvcc_shim
