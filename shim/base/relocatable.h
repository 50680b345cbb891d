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

/// Takes back the LTO code that `make_relocatable` has added.
CommandChange drop_lto_code(const Invocation& compile);

/// Whether one of the repairs is that change.
bool was_made_relocatable(const std::vector<Repair>& applied);

}  // namespace nvcc_shim
