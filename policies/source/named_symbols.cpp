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

/// `text` follows a function's name. Nothing if no call starts there.
std::string_view argument_at(std::string_view text, int position) {
  constexpr size_t kLongestCall = 2000;
  text = trim(text.substr(0, kLongestCall));
  if (!text.starts_with('(')) return {};
  size_t start = 1;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    if (depth > 1 || (depth == 1 && text[at] != ',')) continue;
    if (position-- == 0) return text.substr(start, at - start);
    if (depth == 0) break;
    start = at + 1;
  }
  return {};
}

using SymbolTest = std::function<bool(std::string_view symbol, std::span<const Token> earlier)>;

/// The first symbol argument that passes the test, which also gets the tokens before the call.
std::string find_symbol(std::string_view text, const SymbolTest& test) {
  if (!any(kCalls, [&](const SymbolCall& call) { return contains(text, call.function); })) return "";
  const std::vector<Token> tokens = tokenize(text);
  for (size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view name = tokens[index].text;
    const SymbolCall* call =
        first_where(kCalls, [&](const SymbolCall& one) { return before(name, "_") == one.function; });
    if (call == nullptr) continue;
    const std::string_view rest = text.substr(name.data() + name.size() - text.data());
    const std::string_view symbol = trim(argument_at(rest, call->position));
    if (!symbol.empty() && test(symbol, std::span(tokens).first(index))) return std::string(symbol);
  }
  return "";
}

/// Whether the last declaration of the name is that of a host's pointer to char.
bool is_pointer_to_text(std::string_view name, std::span<const Token> earlier) {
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

/// Where the parenthesis opens that the last character of `text` closes.
size_t opening_parenthesis(std::string_view text) {
  int depth = 0;
  for (size_t at = text.size(); at-- > 0;) {
    depth += static_cast<int>(text[at] == ')') - static_cast<int>(text[at] == '(');
    if (depth == 0) return at;
  }
  return std::string_view::npos;
}

/// Whether the last operand is a string literal, as it is behind a cast and in `c ? "a" : "b"`.
bool yields_literal(std::string_view expression) {
  while (expression.ends_with(')')) {
    const size_t open = opening_parenthesis(expression);
    if (open == std::string_view::npos) return false;
    const std::string_view head = trim(expression.substr(0, open));
    const bool is_cast = head.ends_with('>') && contains(head, "_cast");
    const bool is_call = !head.empty() && (is_identifier_char(head.back()) || head.ends_with('>'));
    if (is_call && !is_cast) return false;
    expression = trim(expression.substr(open + 1, expression.size() - open - 2));
  }
  return expression.ends_with('"');
}

bool is_text(std::string_view symbol, std::span<const Token> earlier) {
  return yields_literal(symbol) || symbol.ends_with(".c_str()") || is_pointer_to_text(symbol, earlier);
}

/// Only the preprocessor can tell what a macro passes.
bool may_name_by_string(const SourceFile& source, const Facts& facts) {
  const auto is_suspect = [&](std::string_view symbol, std::span<const Token> earlier) {
    const std::string_view text_before = std::string_view(source.text).substr(0, symbol.data() - source.text.data());
    const std::string_view statement = text_before.substr(text_before.rfind(';') + 1);
    const bool is_in_macro = contains(statement.substr(statement.rfind("\n\n") + 1), "#define");
    return is_in_macro || is_text(symbol, earlier) || sources_mention(facts, {fmt::format("#define {}", symbol)});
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
