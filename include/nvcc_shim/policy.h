// A policy knows one kind of fault. It reads and proposes; it does no I/O.
#pragma once

#include <string_view>
#include <vector>

#include "nvcc_shim/facts.h"
#include "nvcc_shim/finding.h"
#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

class Diagnostics;

enum class Mode { Fix, Warn, Error, Off };

/// Every hook is optional, and must find nothing to repair in a command that it has repaired.
struct Policy {
  std::string_view name;
  Mode default_mode = Mode::Fix;
  std::string_view trigger;
  std::string_view action;
  std::vector<const Cause*> causes;

  /// Before the command runs.
  Findings (*review)(const Invocation&, Facts&) = nullptr;
  /// After it failed.
  Findings (*recover)(const Invocation&, Facts&, const Diagnostics&) = nullptr;
  /// After it succeeded, for faults that the tool lets through.
  Findings (*audit)(const Invocation&, Facts&, const Diagnostics&) = nullptr;

  /// A shortcut past an attempt that would fail. The engine tries the predicted edits first, and keeps the
  /// result only if `confirm` proves that `recover` would have made the same ones.
  Edits (*predict)(const Invocation&, Facts&) = nullptr;
  Findings (*confirm)(const Invocation&, Facts&) = nullptr;
};

}  // namespace nvcc_shim
