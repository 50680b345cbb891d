// A function's type, as far as C and C++ must agree on it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace nvcc_shim {

struct ValueType {
  enum class Kind { Void, Integer, Floating, Named, Ellipsis };  // Named is a struct, enum or function
  Kind kind = Kind::Named;
  int size = 0;      // of an integer or floating type
  int pointers = 0;  // levels above it

  bool operator==(const ValueType&) const = default;
};

struct Signature {
  std::optional<ValueType> result;  // which a mangled name does not tell
  std::vector<ValueType> parameters;

  bool operator==(const Signature&) const = default;
};

}  // namespace nvcc_shim
