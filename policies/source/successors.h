// What the toolkit has removed or changed, and what has taken its place.
#pragma once

#include <span>

#include "policies/common.h"

namespace nvcc_shim {

struct Successor {
  enum class Kind {
    Call,         // a supplied function has the old name
    OldForm,      // the name stays, and its old parameters are supplied
    OldHostForm,  // the same, where the toolkit has kept them for CUDA sources
    OldLaunch,
    Macro,    // the old name is defined as `text`
    Library,  // of Thrust or CUB; `part` supplies it
    Header,   // the old header includes `text`
    None,     // nothing does exactly the same; `text` is advice
  };

  std::string_view name;  // for `None`, it may end in *
  Release since;
  Kind kind;
  std::string_view text;
  std::string_view part;

  [[nodiscard]] bool is_of_driver() const { return name.starts_with("cu") && is_upper(name[2]); }
  [[nodiscard]] bool is_gone_from(const Toolkit& toolkit) const { return toolkit.release() >= since; }
};

std::span<const Successor> all_successors();

/// Also for a name from a log that lost its capitals. Null if there is none.
const Successor* successor_of(std::string_view name);

/// The same, if it is of this kind.
const Successor* successor_of(std::string_view name, Successor::Kind kind);

}  // namespace nvcc_shim
