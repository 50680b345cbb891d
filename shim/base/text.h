// String helpers that the policies share with the rest of the shim.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/lists.h"
#include "nvcc_shim/types.h"

namespace nvcc_shim {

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

std::string lower(std::string_view text);

bool same_but_for_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);

/// Splits at any of the separators and drops empty pieces.
Strings split(std::string_view text, std::string_view separators);

std::string join(const Strings& pieces, std::string_view separator);

std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// Drops each paragraph, up to its empty line, that the text has held before.
std::string without_repeated_paragraphs(std::string_view text);

/// What follows the first `marker`, or nothing.
std::string_view after(std::string_view text, std::string_view marker);

/// What precedes the first `marker`, or all of the text.
std::string_view before(std::string_view text, std::string_view marker);

/// The number that the text starts with, or 0.
int leading_number(std::string_view text);

/// "a, b and c", cut short for long lists.
std::string listing(Strings items, size_t most = 6);

std::string shell_quote(std::string_view word);

std::string shell_line(Strings words);

}  // namespace nvcc_shim
