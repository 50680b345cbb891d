#include "objects/debug_info.h"

#include <charconv>
#include <map>

#include "base/text.h"

namespace nvcc_shim {
namespace {

using Kind = ValueType::Kind;

struct Entry {
  int depth = 0;
  std::string_view tag;
  std::map<std::string_view, std::string_view> attributes;

  [[nodiscard]] std::string_view get(std::string_view name) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? "" : found->second;
  }
};

/// By offset, which is also their order.
using Entries = std::map<size_t, Entry>;

size_t hexadecimal(std::string_view text) {
  size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, 16);
  return number;
}

/// An entry starts with " <1><2e>: Abbrev Number: 2 (DW_TAG_subprogram)", and "<2f> DW_AT_name : area" follows.
Entries read_entries(std::string_view dump) {
  Entries entries;
  Entry* entry = nullptr;
  for (; !dump.empty(); dump = after(dump, "\n")) {
    const std::string_view line = before(dump, "\n");
    if (contains(line, ">: Abbrev Number: ")) {
      entry = &entries[hexadecimal(after(line, "><"))];
      *entry = {leading_number(after(line, "<")), before(after(line, "(DW_TAG_"), ")")};
    } else if (entry != nullptr && contains(line, " DW_AT_")) {
      // A string may follow a note on where it is kept: "(indirect string, offset: 0x5): area".
      std::string_view value = trim(after(after(line, " DW_AT_"), ":"));
      if (value.starts_with('(')) value = after(value, "): ");
      entry->attributes[trim(before(after(line, " DW_AT_"), ":"))] = value;
    }
  }
  return entries;
}

ValueType type_of(const Entries& entries, const Entry& typed) {
  constexpr int kLongestChain = 64;
  ValueType type{Kind::Void};
  const Entry* entry = &typed;
  for (int step = 0; step < kLongestChain && !entry->get("type").empty(); ++step) {
    const auto next = entries.find(hexadecimal(after(entry->get("type"), "<0x")));
    if (next == entries.end()) return {Kind::Named, 0, type.pointers};
    entry = &next->second;
    if (entry->tag == "pointer_type") {
      ++type.pointers;
    } else if (entry->tag == "base_type" && !contains(entry->get("encoding"), "complex")) {
      const Kind kind = contains(entry->get("encoding"), "float") ? Kind::Floating : Kind::Integer;
      return {kind, leading_number(entry->get("byte_size")), type.pointers};
    } else if (is_one_of(entry->tag, {"enumeration_type", "structure_type", "class_type", "union_type"})) {
      const Kind kind = entry->tag == "enumeration_type" ? Kind::Enum : Kind::Struct;
      return {kind, leading_number(entry->get("byte_size")), type.pointers};
    } else if (!is_one_of(entry->tag, {"typedef", "const_type", "volatile_type", "restrict_type"})) {
      return {Kind::Named, 0, type.pointers};
    }
  }
  return type;
}

Signature signature_at(const Entries& entries, Entries::const_iterator function) {
  Signature signature{type_of(entries, function->second)};
  const int depth = function->second.depth;
  for (auto child = std::next(function); child != entries.end() && child->second.depth > depth; ++child) {
    if (child->second.depth != depth + 1) continue;
    if (child->second.tag == "formal_parameter") signature.parameters.push_back(type_of(entries, child->second));
    if (child->second.tag == "unspecified_parameters") signature.parameters.push_back({Kind::Ellipsis});
  }
  return signature;
}

}  // namespace

std::optional<Signature> find_signature(std::string_view dump, std::string_view symbol) {
  const Entries entries = read_entries(dump);
  std::string_view language;
  for (auto found = entries.begin(); found != entries.end(); ++found) {
    const Entry& entry = found->second;
    if (entry.tag == "compile_unit") language = entry.get("language");
    const std::string_view name = entry.get(entry.attributes.contains("linkage_name") ? "linkage_name" : "name");
    // Fortran's parameters are addresses, which its types do not show.
    if (entry.tag != "subprogram" || name != symbol || contains(language, "Fortran")) continue;
    Signature signature = signature_at(entries, found);
    // `int f();` in C says nothing of the parameters, and nor does the bare note that gcc makes of a callee.
    const bool is_whole = entry.attributes.contains("prototyped") || !entry.attributes.contains("declaration") ||
                          (contains(language, "C++") && !signature.parameters.empty());
    if (is_whole) return signature;
  }
  return std::nullopt;
}

}  // namespace nvcc_shim
