// A function's type, as far as C and C++ must agree on it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace nvcc_shim {

struct ValueType {
  /// `Named` is all that a mangled name tells of a struct or enum.
  enum class Kind { Void, Integer, Floating, Enum, Struct, Named, Ellipsis };
  Kind kind = Kind::Named;
  int size = 0;      // 0 if unknown
  int pointers = 0;  // levels above it

  bool operator==(const ValueType&) const = default;
};

struct Signature {
  std::optional<ValueType> result;  // which a mangled name does not tell
  std::vector<ValueType> parameters;

  bool operator==(const Signature&) const = default;
};

}  // namespace nvcc_shim
