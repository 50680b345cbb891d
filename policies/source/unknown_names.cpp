#include "policies/source/unknown_names.h"

#include "base/tokenizer.h"

namespace nvcc_shim {
namespace {

constexpr Cause kPlain{.patterns = kUndeclaredName, .accepts = [](const Match& match) { return !is_warning(match); }};
constexpr Cause kPlainToo{.patterns = {"error: '{}' has not been declared", "error: {} is not a template",
                                       "no template named '{}'", "error: '{}' is not a template"}};
constexpr Cause kScopeFirst{
    .patterns = {"namespace '{}' has no member '{}'", "namespace '{}' has no member class '{}'"}};
constexpr Cause kScopeLast{.patterns = {"error: '{}' is not a member of '{}'", "error: '{}' in namespace '{}' does not",
                                        " named '{}' in namespace '{}'"}};

bool is_name(std::string_view text) {
  return all(text, [](char c) { return is_name_char(c) || c == ':'; });
}

/// Without the namespaces that Thrust and CUB put in by themselves.
std::string as_written(const std::string& scope) {
  Strings parts = split(scope, ":");
  std::erase_if(parts, [](const std::string& part) { return starts_with_any(part, {"THRUST_", "CUB_", "__"}); });
  return join(parts, "::");
}

bool names_nothing(const Match& error) {
  return contains_any(error.diagnostic.text,
                      {"incomplete", "name followed by", "not a class or struct name", "expected template-name",
                       "expected class-name", "undefined template", "qualified name is not allowed"});
}

/// Each a::b and a::b::c, and with `with_plain` each other name too.
Strings names_in(std::string_view statement, bool with_plain) {
  Strings names;
  std::string name;
  for (const Token& token : tokenize(statement)) {
    if (token.text == ":") {
      name += ':';
    } else if (!is_identifier_char(token.text[0])) {
      name.clear();
    } else {
      if (!name.ends_with("::") || name == "::") name.clear();
      name += token.text;
      if (with_plain || contains(name, "::")) add_once(names, name);
    }
  }
  return names;
}

}  // namespace

std::vector<Match> unknown_names(const Diagnostics& failure, const Facts& facts) {
  std::vector<Match> found;
  const auto add = [&](const std::string& name, const Match& match) {
    const auto is_same = [&](const Match& other) { return other.subject() == name; };
    if (is_name(name) && !any(found, is_same)) found.push_back({{name}, match.diagnostic});
  };
  for (const Match& match : failure.matches(kPlain)) add(match.subject(), match);
  for (const Match& match : failure.matches(kPlainToo)) {
    if (!contains(match.diagnostic.text, "in namespace")) add(match.subject(), match);
  }
  for (const Match& match : failure.matches(kScopeFirst)) {
    add(as_written(match.captures[0]) + "::" + match.captures[1], match);
  }
  for (const Match& match : failure.matches(kScopeLast)) {
    add(as_written(match.captures[1]) + "::" + match.captures[0], match);
  }
  for (const Match& error : those_where(errors_in(failure), names_nothing)) {
    const bool is_about_type = contains_any(error.diagnostic.text, {"incomplete", "undefined template"});
    for (const std::string& name : names_in(statement_at(error.diagnostic.location, facts), is_about_type)) {
      add(name, error);
    }
  }
  return found;
}

std::string statement_at(const Location& location, const Facts& facts) {
  const std::string text = facts.machine.read(location.file);
  size_t start = 0;
  for (int line = 1; line < location.line; ++line) {
    start = text.find('\n', start);
    if (start++ == std::string::npos) return "";
  }
  const size_t end = text.find('\n', start);
  if (start > 0) start = text.find_last_of(";{}#", start - 1) + 1;
  return text.substr(start, end - start);
}

bool uses_namespace(const Facts& facts, std::string_view name) {
  return sources_mention(facts, {fmt::format("using namespace {}", name)});
}

}  // namespace nvcc_shim
