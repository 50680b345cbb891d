#include "support/depfile.h"

#include <unordered_set>

namespace nvcc_shim {
namespace {

std::string escape(const std::string& path) {
  return replace_all(replace_all(replace_all(path, "$", "$$"), " ", "\\ "), "#", "\\#");
}

}  // namespace

Strings parse_depfile(std::string_view text) {
  Strings prerequisites;
  std::unordered_set<std::string> seen;
  std::string word;
  bool past_colon = false;
  const auto end_word = [&] {
    if (past_colon && !word.empty() && seen.insert(word).second) prerequisites.push_back(word);
    word.clear();
  };
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char next = i + 1 < text.size() ? text[i + 1] : '\n';
    if (c == '\\' && next == '\n') {
      end_word();
      ++i;
    } else if ((c == '\\' && (next == ' ' || next == '#' || next == ':')) || (c == '$' && next == '$')) {
      word += text[++i];
    } else if (c == ':' && !past_colon && is_space(next)) {
      end_word();
      past_colon = true;
    } else if (is_space(c)) {
      end_word();
      past_colon = past_colon && c != '\n';
    } else {
      word += c;
    }
  }
  end_word();
  return prerequisites;
}

std::string render_depfile(const std::string& target, const Strings& prerequisites) {
  std::string rule = escape(target) + ":";
  std::string empty_rules;
  for (const std::string& path : prerequisites) {
    rule += " \\\n  " + escape(path);
    empty_rules += "\n" + escape(path) + ":\n";
  }
  return rule + "\n" + empty_rules;
}

}  // namespace nvcc_shim
