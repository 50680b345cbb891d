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

Strings split_by(const Grammar& grammar, std::string_view text) {
  Strings argv;
  bool in_word = false;
  char open_quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (open_quote == 0 && has(grammar.separators, c)) {
      in_word = false;
      continue;
    }
    if (!in_word) argv.emplace_back();
    in_word = true;
    if (c == '\\' && grammar.backslash_escapes && i + 1 < text.size()) {
      argv.back() += text[++i];
    } else if (open_quote == 0 ? has(grammar.quotes, c) : c == open_quote) {
      open_quote = open_quote == 0 ? c : '\0';
      if (grammar.keeps_quotes) argv.back() += c;
    } else {
      argv.back() += c;
    }
  }
  return argv;
}

constexpr std::string_view kBlanks = " \t\r\n";

}  // namespace

Strings split_option_file(std::string_view text) {
  Strings argv = split_by({kBlanks, "\"", true, true}, text.substr(0, text.find('\0')));
  for (std::string& arg : argv) {
    char previous = 0;
    std::erase_if(arg, [&](char c) { return std::exchange(previous, c) != '\\' && c == '"'; });
  }
  return argv;
}

Strings split_response_file(std::string_view text) {
  return split_by({.separators = kBlanks, .quotes = "\"'", .backslash_escapes = true}, text);
}

std::string render_option_file(const Strings& argv) {
  std::string text;
  for (const std::string& arg : argv) {
    text += "\"" + replace_all(replace_all(arg, "\\", "\\\\"), "\"", "\\\"") + "\"\n";
  }
  return text;
}

Strings split_environment_flags(std::string_view text) {
  return split_by({.separators = " \t", .quotes = "\"", .keeps_quotes = true}, text);
}

Strings split_list(std::string_view value, bool backslash_escapes) {
  // Escaped lists reach a shell, which needs their quotes. The others hold paths.
  return split_by({",", "\"", backslash_escapes, backslash_escapes}, value);
}

}  // namespace nvcc_shim
