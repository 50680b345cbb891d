#include "policies/source/named_symbols.h"

#include <span>

#include "base/tokenizer.h"
#include "policies/source/supply.h"

namespace nvcc_shim {
namespace {

constexpr std::string_view kHeader = "calls/nvcc_shim_named_symbols.h";

struct SymbolCall {
  std::string_view function;
  int position;             // of the symbol among its arguments
  std::string_view suffix;  // of its form for per-thread default streams
};

constexpr auto kCalls = std::to_array<SymbolCall>({
    {"cudaMemcpyToSymbol", 0, "_ptds"},
    {"cudaMemcpyToSymbolAsync", 0, "_ptsz"},
    {"cudaMemcpyFromSymbol", 1, "_ptds"},
    {"cudaMemcpyFromSymbolAsync", 1, "_ptsz"},
    {"cudaGetSymbolAddress", 1},
    {"cudaGetSymbolSize", 1},
});

using Tokens = std::span<const Token>;

std::string_view text_of(Tokens tokens) { return {tokens.front().text.begin(), tokens.back().text.end()}; }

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

/// `tokens` follow a function's name. Nothing if no call starts there.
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

using SymbolTest = std::function<bool(Tokens symbol, Tokens earlier)>;

/// The first symbol argument that passes the test, which also gets the tokens before the call.
std::string find_symbol(std::string_view text, const SymbolTest& test) {
  if (!any(kCalls, [&](const SymbolCall& call) { return contains(text, call.function); })) return "";
  const std::vector<Token> tokens = tokenize_with_strings(text);
  for (size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view name = tokens[index].text;
    const SymbolCall* call =
        first_where(kCalls, [&](const SymbolCall& one) { return before(name, "_") == one.function; });
    if (call == nullptr) continue;
    const Tokens symbol = argument_at(Tokens(tokens).subspan(index + 1), call->position);
    if (!symbol.empty() && test(symbol, Tokens(tokens).first(index))) return std::string(text_of(symbol));
  }
  return "";
}

/// Whether the last declaration of the name is that of a host's pointer to char.
bool is_pointer_to_text(std::string_view name, Tokens earlier) {
  for (size_t index = earlier.size(); index-- > 2;) {
    if (earlier[index].text != name) continue;
    const std::string_view previous = earlier[index - 1].text;
    if (previous != "*") {
      if (is_identifier_char(previous[0]) || previous == "&") return false;
      continue;
    }
    bool has_char = false;
    while (index-- > 0 && !is_one_of(earlier[index].text, {";", "{", "}"})) {
      // A parameter ends at these, and an attribute such as __device__ at a closing parenthesis.
      if (is_one_of(earlier[index].text, {"(", ","})) break;
      if (earlier[index].text == ")" || earlier[index].text.starts_with("__")) return false;
      has_char = has_char || earlier[index].text == "char";
    }
    return has_char;
  }
  return false;
}

/// Whether the expression's value can be a string literal, as behind a cast and in `c ? "a" : name`.
/// A literal that is passed to a function, compared or used as a key may lead to a variable's real address.
bool yields_literal(Tokens expression) {
  bool is_in_cast = false;
  for (size_t at = 0; at < expression.size(); ++at) {
    const std::string_view text = expression[at].text;
    const std::string_view previous = at > 0 ? expression[at - 1].text : "(";
    const std::string_view next = at + 1 < expression.size() ? expression[at + 1].text : ")";
    if (expression[at].is_string()) {
      const bool is_whole_operand = is_one_of(previous, {"(", ")", "?", ":"}) && !is_one_of(next, {"=", "!", "["});
      if (is_whole_operand) return true;
    } else if (is_one_of(text, {"static_cast", "const_cast", "reinterpret_cast"})) {
      is_in_cast = true;
    } else if (text == "(" && is_in_cast) {
      is_in_cast = false;
    } else if (text == "(") {
      const bool is_call = is_identifier_char(previous[0]) || is_one_of(previous, {">", "]"});
      if (is_call) at = closing_bracket(expression, at);
    } else if (text == "[" || text == "{") {
      at = closing_bracket(expression, at);
    }
  }
  return false;
}

bool is_text(Tokens symbol, Tokens earlier) {
  const std::string_view text = text_of(symbol);
  return yields_literal(symbol) || text.ends_with(".c_str()") || is_pointer_to_text(text, earlier);
}

/// Only the preprocessor can tell what a macro passes.
bool may_name_by_string(const SourceFile& source, const Facts& facts) {
  const auto is_suspect = [&](Tokens symbol, Tokens earlier) {
    const std::string_view text = text_of(symbol);
    const std::string_view text_before(source.text.data(), text.data());
    const std::string_view statement = text_before.substr(text_before.rfind(';') + 1);
    const bool is_in_macro = contains(statement.substr(statement.rfind("\n\n") + 1), "#define");
    return is_in_macro || is_text(symbol, earlier) || sources_mention(facts, {fmt::format("#define {}", text)});
  };
  return !find_symbol(source.text, is_suspect).empty();
}

Findings review_compile(const Invocation& invocation, const Facts& facts) {
  if (invocation.phase() == Phase::Preprocess || invocation.phase() == Phase::DeviceOutput) return {};
  if (preincludes(invocation, kHeader)) return {};
  const SourceFile* suspect =
      first_where(facts.command.sources(), [&](const SourceFile& source) { return may_name_by_string(source, facts); });
  if (suspect == nullptr) return {};
  const std::string symbol = find_symbol(facts.trials.preprocess({}), is_text);
  if (symbol.empty()) return {};

  Finding finding{
      .cause = &kNamedSymbol,
      .location = {suspect->path},
      .evidence = fmt::format("a device variable is named by the string {}, which fails when it runs", symbol),
      .repair = for_this_source(invocation, {.preincludes = {std::string(kHeader)}})};
  finding.repair->description = "look the name up among the program's device variables";
  mention_link(finding, facts);
  return {finding};
}

Findings review_link(const Invocation& invocation, const Facts& facts) {
  if (!invocation.links() || !link_has_mark(facts, "nvcc_shim_variables_")) return {};
  Strings functions = {"__cudaRegisterVar"};
  for (const SymbolCall& call : kCalls) {
    add_once(functions, std::string(call.function));
    add_once(functions, fmt::format("{}{}", call.function, call.suffix));
  }
  const std::optional<CommandChange> change = wrap_calls(invocation, functions);
  if (!change) return {};
  return {
      {.cause = &kNamedSymbol,
       .evidence = "an object names device variables by strings",
       .repair = Repair{.action = *change, .description = "send the calls for symbols through the lookup of names"}}};
}

}  // namespace

constexpr Cause kNamedSymbol{.id = "symbol-named-by-string",
                             .summary = "a device variable is named by a string, which CUDA 5.0 ended",
                             .fix = {"pass the variable itself, without quotes; it must be declared in that file"}};

Findings review_named_symbols(const Invocation& invocation, const Facts& facts) {
  Findings findings = invocation.sources().empty() ? Findings{} : review_compile(invocation, facts);
  return findings.empty() ? review_link(invocation, facts) : findings;
}

}  // namespace nvcc_shim
