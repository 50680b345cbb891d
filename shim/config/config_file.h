// The syntax of a config file: `name = value` lines, a [policies] section and comments.
#pragma once

#include <string_view>

#include "nvcc_shim/types.h"

namespace nvcc_shim {

struct ConfigLine {
  enum class Kind { Assignment, UnknownName, UnknownSection, Malformed };

  Kind kind;
  int number = 0;
  std::string name;  // for a malformed line, all of it
  std::string value;
  bool in_policies = false;
};

/// A name as the shim spells it: "MAX_SIZE " gives "max-size".
std::string canonical_name(std::string_view name);

/// Every line that says something, in order. `names` are those that may be assigned.
std::vector<ConfigLine> parse_config(std::string_view bytes, const Strings& names);

}  // namespace nvcc_shim
