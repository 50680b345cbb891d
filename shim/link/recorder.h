// Writes down how an object was compiled, and tells later whether that still holds.
#pragma once

#include "store/records.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

/// Learns which headers one compile reads, without a change to its arguments.
class HeaderWatch {
 public:
  /// Call just before `command`, which runs `compile`, is started.
  HeaderWatch(Workspace& workspace, const Invocation& compile, Command& command);

  [[nodiscard]] int64_t started() const { return started_; }
  /// After the compile: absolute paths, or none if they cannot be learnt.
  const Words& headers();
  /// Those that are not the system's or the toolkit's.
  Words project_headers();

 private:
  Words ask_preprocessor();

  Workspace& workspace_;
  Invocation compile_;
  Command command_;
  fs::path list_;
  int64_t started_;
  std::optional<Words> headers_;
};

/// `compile` has one source and names no output. `diagnostics` are what it printed.
Recipe make_recipe(const Invocation& compile, const std::string& output, HeaderWatch& watch,
                   std::string_view diagnostics);

/// The recipe's folder and environment, for a command that replays it.
void restore_surroundings(const Recipe& recipe, Command& command);

/// Why compiling the recipe again would not compile the same thing, or nothing.
std::string staleness_of(const Recipe& recipe);

}  // namespace nvcc_shim
