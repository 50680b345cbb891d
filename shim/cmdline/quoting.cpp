#include "cmdline/quoting.h"

#include <utility>

namespace nvcc_shim {
namespace {

struct Grammar {
  std::string_view separators;
  std::string_view quotes;
  bool keeps_quotes = false;
  bool backslash_escapes = false;
};

Words split_by(const Grammar& grammar, std::string_view text) {
  Words words;
  bool in_word = false;
  char open_quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (open_quote == 0 && has(grammar.separators, c)) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == '\\' && grammar.backslash_escapes && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (open_quote == 0 ? has(grammar.quotes, c) : c == open_quote) {
      open_quote = open_quote == 0 ? c : '\0';
      if (grammar.keeps_quotes) words.back() += c;
    } else {
      words.back() += c;
    }
  }
  return words;
}

constexpr std::string_view kBlanks = " \t\r\n";

}  // namespace

Words split_option_file(std::string_view text) {
  Words words = split_by({kBlanks, "\"", true, true}, text.substr(0, text.find('\0')));
  for (std::string& word : words) {
    char previous = 0;
    std::erase_if(word, [&](char c) { return std::exchange(previous, c) != '\\' && c == '"'; });
  }
  return words;
}

Words split_response_file(std::string_view text) {
  return split_by({.separators = kBlanks, .quotes = "\"'", .backslash_escapes = true}, text);
}

std::string render_option_file(const Words& words) {
  std::string text;
  for (const std::string& word : words) {
    text += "\"" + replace_all(replace_all(word, "\\", "\\\\"), "\"", "\\\"") + "\"\n";
  }
  return text;
}

Words split_environment_flags(std::string_view text) {
  return split_by({.separators = " \t", .quotes = "\"", .keeps_quotes = true}, text);
}

Words split_list(std::string_view value, bool backslash_escapes) {
  // Escaped lists reach a shell, which needs their quotes. The others hold paths.
  return split_by({",", "\"", backslash_escapes, backslash_escapes}, value);
}

}  // namespace nvcc_shim
