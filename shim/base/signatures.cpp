#include "base/signatures.h"

#include <fmt/core.h>

#include <utility>

#include "base/symbols.h"

namespace nvcc_shim {
namespace {

using Kind = ValueType::Kind;

/// The demangler writes `unsigned long const*`, and a pointer to a function or array with parentheses.
ValueType parse_type(std::string_view text) {
  if (contains(text, "(")) return {Kind::Named, 0, 1};
  const int pointers = static_cast<int>(std::count(text.begin(), text.end(), '*'));
  const Strings words = split(text, " *");
  const auto sized = [&](Kind kind, size_t size) { return ValueType{kind, static_cast<int>(size), pointers}; };
  if (has(words, "...")) return {Kind::Ellipsis};
  if (has(words, "_Complex")) return sized(Kind::Named, 0);
  if (has(words, "void")) return sized(Kind::Void, 0);
  if (has(words, "float")) return sized(Kind::Floating, sizeof(float));
  if (has(words, "double")) return sized(Kind::Floating, has(words, "long") ? sizeof(long double) : sizeof(double));
  if (has(words, "char") || has(words, "bool")) return sized(Kind::Integer, 1);
  if (has(words, "short")) return sized(Kind::Integer, sizeof(short));
  if (has(words, "long")) return sized(Kind::Integer, sizeof(long));
  return has(words, "int") ? sized(Kind::Integer, sizeof(int)) : sized(Kind::Named, 0);
}

bool has_name(const ValueType& type) {
  return type.kind == Kind::Named || type.kind == Kind::Enum || type.kind == Kind::Struct;
}

bool agree(const ValueType& one, const ValueType& other) {
  if (one.pointers > 0 && other.pointers > 0) {
    // A void* or a handle may stand for any pointer.
    const auto is_opaque = [](const ValueType& type) { return type.kind == Kind::Void || has_name(type); };
    return is_opaque(one) || is_opaque(other) || one == other;
  }
  if (one.pointers != other.pointers) return false;
  if (one.kind == Kind::Named || other.kind == Kind::Named) return has_name(one) && has_name(other);
  const auto as_passed = [](const ValueType& type) {
    return std::pair(type.kind == Kind::Enum ? Kind::Integer : type.kind, type.size);
  };
  return as_passed(one) == as_passed(other);
}

}  // namespace

Signature signature_of(const std::string& symbol) {
  const std::string name = demangle(symbol);
  Signature signature;
  std::string parameter;
  int depth = 0;
  for (const char c : after(name, "(")) {
    if (c == '(') ++depth;
    const bool is_end = depth == 0 && (c == ',' || c == ')');
    if (c == ')') --depth;
    if (!is_end) {
      parameter += c;
    } else if (!parameter.empty()) {
      signature.parameters.push_back(parse_type(std::exchange(parameter, "")));
    }
  }
  return signature;
}

std::string first_difference(const Signature& one, const Signature& other) {
  if (one.parameters.size() != other.parameters.size()) return "the number of parameters";
  for (size_t index = 0; index < one.parameters.size(); ++index) {
    if (!agree(one.parameters[index], other.parameters[index])) return fmt::format("parameter {}", index + 1);
  }
  return one.result && other.result && !agree(*one.result, *other.result) ? "the result" : "";
}

}  // namespace nvcc_shim
