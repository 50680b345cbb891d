#include "policies/source/named_symbols.h"

#include "base/expressions.h"
#include "policies/source/supply.h"

namespace nvcc_shim {
namespace {

constexpr std::string_view kHeader = "calls/nvcc_shim_named_symbols.h";

struct SymbolCall {
  std::string_view function;
  int position;             // of the symbol among its arguments
  std::string_view suffix;  // of its form for per-thread default streams

  bool is_named(std::string_view name) const {
    return name.starts_with(function) && is_one_of(name.substr(function.size()), {"", suffix});
  }
};

constexpr auto kCalls = std::to_array<SymbolCall>({
    {"cudaMemcpyToSymbol", 0, "_ptds"},
    {"cudaMemcpyToSymbolAsync", 0, "_ptsz"},
    {"cudaMemcpyFromSymbol", 1, "_ptds"},
    {"cudaMemcpyFromSymbolAsync", 1, "_ptsz"},
    {"cudaGetSymbolAddress", 1},
    {"cudaGetSymbolSize", 1},
});

using SymbolTest = std::function<bool(Tokens symbol, Tokens earlier)>;

/// The first symbol argument that passes the test, which also gets the tokens before the call.
std::string find_symbol(std::string_view text, const SymbolTest& test) {
  if (!any(kCalls, [&](const SymbolCall& call) { return contains(text, call.function); })) return "";
  const std::vector<Token> tokens = tokenize_with_strings(text);
  for (size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view name = tokens[index].text;
    const SymbolCall* call = first_where(kCalls, [&](const SymbolCall& one) { return one.is_named(name); });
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

bool is_text(Tokens symbol, Tokens earlier) {
  const std::string_view text = text_of(symbol);
  return yields_literal(symbol) || text.ends_with(".c_str()") || is_pointer_to_text(text, earlier);
}

/// Whether the line on which `text` ends, with those that it continues, may define a macro.
bool ends_in_macro(std::string_view text) {
  size_t line_break = text.rfind('\n');
  while (line_break != std::string_view::npos && trim(text.substr(0, line_break)).ends_with('\\')) {
    line_break = text.rfind('\n', line_break - 1);
  }
  return contains(text.substr(line_break + 1), "define");
}

/// Only the preprocessor can tell what a macro passes, and what it makes of the words around a literal.
bool may_name_by_string(const SourceFile& source, const Facts& facts) {
  const auto is_suspect = [&](Tokens symbol, Tokens earlier) {
    return any(symbol, [](const Token& token) { return token.is_string(); }) || is_text(symbol, earlier) ||
           ends_in_macro({source.text.data(), symbol.front().text.data()}) ||
           sources_mention(facts, {fmt::format("#define {}", symbol.front().text)});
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
  Strings functions = {"__cudaRegisterVar", "__cudaRegisterManagedVar"};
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
