#include "objects/linker_script.h"

#include "base/text.h"

namespace nvcc_shim {
namespace {

/// The next name or parenthesis, with its quotes. Nothing at the end.
std::string_view next_token(std::string_view text, size_t& at) {
  while (at < text.size()) {
    if (text.substr(at).starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
    } else if (is_space(text[at]) || text[at] == ',' || text[at] == ';') {
      ++at;
    } else {
      break;
    }
  }
  if (at >= text.size()) return {};
  size_t end = at + 1;
  if (text[at] == '"') {
    end = std::min(text.find('"', end), text.size() - 1) + 1;
  } else if (text[at] != '(' && text[at] != ')') {
    end = std::min(text.find_first_of(" \t\r\n,;()", end), text.size());
  }
  const std::string_view token = text.substr(at, end - at);
  at = end;
  return token;
}

}  // namespace

LinkerScript parse_linker_script(std::string_view text) {
  LinkerScript script;
  std::string_view command;
  int depth = 0;
  size_t at = 0;
  for (std::string_view token = next_token(text, at); !token.empty(); token = next_token(text, at)) {
    const std::string name = replace_all(std::string(token), "\"", "");
    if (token == "(") {
      ++depth;
    } else if (token == ")") {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0) {
      command = token;
      script.includes_others = script.includes_others || token == "INCLUDE";
    } else if (command == "SEARCH_DIR") {
      script.search_dirs.push_back(name);
    } else if (is_one_of(command, {"INPUT", "GROUP", "STARTUP"}) && token != "AS_NEEDED") {
      script.inputs.push_back({name, at - token.size(), token.size()});
    }
  }
  return script;
}

}  // namespace nvcc_shim
