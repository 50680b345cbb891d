#include "base/expressions.h"

namespace nvcc_shim {
namespace {

/// The index of the bracket that closes the one at `open`, or the size if none does.
size_t closing_bracket(Tokens tokens, size_t open) {
  int depth = 0;
  for (size_t at = open; at < tokens.size(); ++at) {
    if (is_one_of(tokens[at].text, {"(", "[", "{"})) ++depth;
    if (is_one_of(tokens[at].text, {")", "]", "}"})) --depth;
    if (depth == 0) return at;
  }
  return tokens.size();
}

/// Whether the token is the colon of a conditional, and not half of `::`.
bool is_lone_colon(Tokens tokens, size_t at) {
  const auto is_colon = [&](size_t index) { return index < tokens.size() && tokens[index].text == ":"; };
  if (!is_colon(at)) return false;
  const char* const colon = tokens[at].text.data();
  const bool has_left = at > 0 && is_colon(at - 1) && tokens[at - 1].text.data() + 1 == colon;
  const bool has_right = is_colon(at + 1) && tokens[at + 1].text.data() == colon + 1;
  return !has_left && !has_right;
}

/// `(const char*)` and `(Text)` are types, and `(*lookup)` and `(table.find)` are not.
bool looks_like_type(Tokens tokens) {
  return tokens.size() == 1 || (!tokens.empty() && is_one_of(tokens.back().text, {"*", "&", "const"}));
}

/// What the parentheses or the cast that make up the whole of `operand` hold. Nothing for any other operand.
Tokens unwrapped(Tokens operand) {
  size_t open = 0;
  if (is_one_of(operand.front().text, {"static_cast", "const_cast", "reinterpret_cast"})) {
    const auto opens_operand = [&](size_t at) { return operand[at - 1].text == ">" && operand[at].text == "("; };
    open = 1;
    while (open < operand.size() && !opens_operand(open)) ++open;
  }
  if (open == operand.size() || operand[open].text != "(") return {};
  const size_t close = closing_bracket(operand, open);
  if (close == operand.size()) return {};
  const Tokens inside = operand.subspan(open + 1, close - open - 1);
  const Tokens rest = operand.subspan(close + 1);
  if (rest.empty()) return inside;
  const bool is_cast = open == 0 && (rest.front().text != "(" || looks_like_type(inside));
  return is_cast ? rest : Tokens{};
}

/// The branches of a conditional, nested ones too. Any other expression is its own only branch.
std::vector<Tokens> branches_of(Tokens expression) {
  std::vector<Tokens> branches;
  size_t start = 0;
  for (size_t at = 0; at < expression.size(); ++at) {
    if (is_one_of(expression[at].text, {"(", "[", "{"})) {
      at = closing_bracket(expression, at);
    } else if (expression[at].text == "?") {
      start = at + 1;
    } else if (is_lone_colon(expression, at)) {
      branches.push_back(expression.subspan(start, at - start));
      start = at + 1;
    }
  }
  branches.push_back(expression.subspan(start));
  return branches;
}

bool is_literal(Tokens operand) {
  return operand.back().is_string() &&
         !any(operand, [](const Token& token) { return !token.is_string() && token.text != "u8"; });
}

}  // namespace

std::string_view text_of(Tokens tokens) { return {tokens.front().text.begin(), tokens.back().text.end()}; }

Tokens argument_at(Tokens tokens, int position) {
  if (tokens.empty() || tokens.front().text != "(") return {};
  size_t start = 1;
  for (size_t at = start; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    if (is_one_of(text, {"(", "[", "{"})) at = closing_bracket(tokens, at);
    if (text != "," && text != ")") continue;
    if (position-- == 0) return tokens.subspan(start, at - start);
    if (text == ")") break;
    start = at + 1;
  }
  return {};
}

bool yields_literal(Tokens expression) {
  return any(branches_of(expression), [](Tokens branch) {
    return !branch.empty() && (is_literal(branch) || yields_literal(unwrapped(branch)));
  });
}

}  // namespace nvcc_shim
