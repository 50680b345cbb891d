// nvcc's options: their spellings, and what follows them.
#pragma once

#include <span>
#include <string_view>

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

enum class Takes {
  Nothing,
  Value,
  List,         // split at commas
  EscapedList,  // the same, but a backslash escapes the next character
};

inline constexpr bool kGlued = true;  // for `OptionSpec::glued`

struct OptionSpec {
  std::string_view long_name;
  std::string_view short_name;
  Takes takes = Takes::Nothing;
  Option option = Option::Other;
  bool glued = false;  // also accepts -Ivalue
};

std::span<const OptionSpec> option_table();

}  // namespace nvcc_shim
