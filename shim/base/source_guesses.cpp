#include "base/source_guesses.h"

#include <map>
#include <set>

#include "base/tokenizer.h"

namespace nvcc_shim {

// Statements are cut at ; { } and =. In one that has __device__, the name before the first parenthesis is declared if
// a semicolon ends it, and defined otherwise. A name that is declared, never defined and followed by a parenthesis a
// second time is taken for a call.
bool seems_to_call_out(const std::vector<SourceFile>& sources) {
  const auto mentions_word = [&](std::string_view word) {
    return any(sources, [&](const SourceFile& source) { return contains(source.text, word); });
  };
  if (!mentions_word("__global__") || !mentions_word("__device__")) return false;
  std::set<std::string_view> declared;
  std::set<std::string_view> defined;
  std::map<std::string_view, int> mentions;
  for (const SourceFile& source : sources) {
    std::string_view name;
    bool is_device = false;
    std::string_view previous;
    for (const Token& token : tokenize(source.text)) {
      is_device = is_device || token.text == "__device__";
      if (token.text == "(") ++mentions[previous];
      if (token.text == "(" && name.empty() && !previous.starts_with("__")) name = previous;
      if (is_one_of(token.text, {";", "{", "}", "="})) {
        if (is_device && !name.empty()) (token.text == ";" ? declared : defined).insert(name);
        name = {};
        is_device = false;
      }
      previous = token.text;
    }
  }
  return any(declared, [&](std::string_view name) { return !defined.contains(name) && mentions[name] > 1; });
}

bool seems_to_launch_on_device(const std::vector<SourceFile>& sources) {
  for (const SourceFile& source : sources) {
    bool in_device_code = false;
    int depth = 0;  // of braces, within that function
    int angles = 0;
    for (const Token& token : tokenize(source.text)) {
      in_device_code = in_device_code || is_one_of(token.text, {"__global__", "__device__"});
      if (!in_device_code) continue;
      angles = token.text == "<" ? angles + 1 : 0;
      if (angles == 3) return true;
      if (token.text == "{") ++depth;
      if (token.text == "}") --depth;
      if (depth == 0 && is_one_of(token.text, {";", "}"})) in_device_code = false;
    }
  }
  return false;
}

bool mentions_words_of_lockstep(const std::vector<SourceFile>& sources) {
  return any(sources, [](const SourceFile& source) {
    return any(kWordsOfLockstep, [&](std::string_view word) { return contains(source.text, word); });
  });
}

}  // namespace nvcc_shim
