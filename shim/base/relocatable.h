// How a compile is made relocatable. A repair and a twin must agree on this, since their objects are linked together.
#pragma once

#include <functional>

#include "nvcc_shim/facts.h"
#include "nvcc_shim/repair.h"

namespace nvcc_shim {

/// The change that gives the compile -rdc=true. With `wants_lto` it also adds LTO code wherever a later device link
/// could use it, which wins back the inlining that -rdc loses. `local_gpus` is asked only for -arch=native.
CommandChange make_relocatable(const Invocation& compile, const Toolkit& toolkit, bool wants_lto,
                               const std::function<std::vector<int>()>& local_gpus);

/// Whether the command is relocatable only because the shim made it so.
inline bool was_made_relocatable(const Invocation& requested, const Invocation& command) {
  return command.is_relocatable() && !requested.is_relocatable();
}

}  // namespace nvcc_shim
