// String helpers that the policies share with the rest of the shim.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nvcc_shim/lists.h"

namespace nvcc_shim {

using Words = std::vector<std::string>;

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

inline bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> prefixes) {
  return any(prefixes, [&](auto prefix) { return word.starts_with(prefix); });
}

inline bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return any(parts, [&](auto part) { return contains(text, part); });
}

// These ignore the locale on purpose: compilers' grammars are ASCII.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_name_char(char c) { return is_digit(c) || is_upper(c) || (c >= 'a' && c <= 'z') || c == '_'; }

inline std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

inline bool same_but_for_case(std::string_view a, std::string_view b) { return lower(a) == lower(b); }

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Splits at any of the separators and drops empty pieces.
inline Words split(std::string_view text, std::string_view separators) {
  Words pieces;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(separators), text.size());
    if (end > 0) pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

inline std::string join(const Words& pieces, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < pieces.size(); ++i) text.append(i == 0 ? "" : separator).append(pieces[i]);
  return text;
}

inline std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  if (from.empty()) return text;
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// What follows the first `marker`, or nothing.
inline std::string_view after(std::string_view text, std::string_view marker) {
  const size_t at = text.find(marker);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + marker.size());
}

/// What precedes the first `marker`, or all of the text.
inline std::string_view before(std::string_view text, std::string_view marker) {
  return text.substr(0, text.find(marker));
}

/// The number that the text starts with, or 0.
inline int leading_number(std::string_view text) {
  int number = 0;
  if (!text.empty() && is_digit(text.front())) std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

inline std::string base_name(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

inline std::string extension(std::string_view path) {
  const std::string name = base_name(path);
  const size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(dot);
}

inline std::string stem(std::string_view path) {
  const std::string name = base_name(path);
  return name.substr(0, name.rfind('.'));
}

/// "a, b and c", cut short for long lists.
inline std::string listing(Words items, size_t most = 6) {
  if (items.size() > most) {
    const size_t hidden = items.size() - most;
    items.resize(most);
    items.push_back(std::to_string(hidden) + " more");
  }
  if (items.size() < 2) return join(items, "");
  const std::string last = items.back();
  items.pop_back();
  return join(items, ", ") + " and " + last;
}

inline std::string shell_quote(std::string_view word) {
  const auto is_safe = [](char c) { return is_name_char(c) || contains("-+=/.,:@%", std::string_view(&c, 1)); };
  if (!word.empty() && all(word, is_safe)) return std::string(word);
  return "'" + replace_all(std::string(word), "'", "'\\''") + "'";
}

inline std::string shell_line(Words words) {
  for (std::string& word : words) word = shell_quote(word);
  return join(words, " ");
}

}  // namespace nvcc_shim
