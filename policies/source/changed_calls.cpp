#include "policies/source/changed_calls.h"

#include "base/tokenizer.h"
#include "policies/source/supply.h"
#include "policies/source/unknown_names.h"

namespace nvcc_shim {
namespace {

using enum Successor::Kind;

bool is_about_arguments(const Match& error) {
  return contains_any(error.diagnostic.text,
                      {"too few arguments", "too many arguments", "no suitable", "not convert", "no matching function",
                       "no instance of overloaded", "incompatible", "invalid conversion"});
}

/// The toolkit's macros add a version to the name, or a suffix for per-thread streams.
std::string_view without_suffixes(std::string_view name) { return before(name, "_"); }

const Cause& cause_of(std::string_view function) {
  if (same_but_for_case(function, "cuCtxCreate")) return kOldContext;
  return starts_with_any(lower(function), {"cudamemadvise", "cudamemprefetch"}) ? kOldLocation : kChangedCall;
}

const Successor* old_form_of(std::string_view name) {
  const Successor* entry = successor_of(without_suffixes(name));
  return entry != nullptr && (entry->kind == OldForm || entry->kind == OldHostForm) ? entry : nullptr;
}

bool has_any_name(std::string_view text, const Strings& names) {
  return any(tokenize(text), [&](const Token& token) { return has(names, std::string(token.text)); });
}

/// The function, and each macro of the project that leads to it.
Strings names_for(std::string_view function, const Facts& facts) {
  Strings names = {std::string(function)};
  if (!sources_mention(facts, {function})) return names;
  Strings definitions;
  for (const SourceFile& source : facts.command.sources()) {
    for (const std::string& line : split(replace_all(replace_all(source.text, "\r", ""), "\\\n", " "), "\n")) {
      const std::string_view directive = trim(after(line, "#"));
      if (directive.starts_with("define")) definitions.emplace_back(trim(after(directive, "define")));
    }
  }
  for (size_t known = 0; known < names.size();) {
    known = names.size();
    for (const std::string& definition : definitions) {
      if (has_any_name(definition, names)) add_once(names, split(definition, " \t(").front());
    }
  }
  return names;
}

}  // namespace

constexpr Cause kOldContext{.id = "changed-context-call",
                            .summary = "in CUDA 13 cuCtxCreate takes one more argument",
                            .patterns = {"too few arguments to function '*cuctxcreate_v4", "cuctxcreate_v4(",
                                         "no matching function for call to 'cuctxcreate_v4"},
                            .sample =
                                "a.cu(2): error: too few arguments in function call\n"
                                "  cuCtxCreate_v4(&context, 0, 0);",
                            .fix = {"pass a null pointer as its second argument"},
                            .accepts = [](const Match& match) { return match.diagnostic.severity != Severity::Note; }};

constexpr Cause kOldLocation{
    .id = "changed-memory-location",
    .summary = "in CUDA 13 cudaMemPrefetchAsync and cudaMemAdvise take a cudaMemLocation in place of a device number",
    .patterns =
        {
            "from '*' to 'cudamemlocation'",
            "argument types are: (*cudamemoryadvise, ",
            "no matching function for call to 'cudamemprefetchasync",
            "no matching function for call to 'cudamemadvise",
        },
    .sample = "a.cu(1): error: no suitable constructor exists to convert from \"int\" to \"cudaMemLocation\"",
    .fix = {"pass cudaMemLocation{cudaMemLocationTypeDevice, device}, and give cudaMemPrefetchAsync 0 as flags before "
            "the stream"}};

constexpr Cause kChangedCall{
    .id = "changed-call",
    .summary = "the parameters of a call have changed",
    .patterns = {"arguments to function '* {}(", "arguments to function '{}'", "no matching function for call to '{}'"},
    .sample = "a.c:4:3: error: too few arguments to function 'cudaGraphGetEdges'",
    .fix = {"pass today's arguments, under #if CUDART_VERSION where older toolkits must still work"},
    .accepts =
        [](const Match& match) {
          const Successor* entry = old_form_of(match.subject());
          return entry != nullptr && &cause_of(entry->name) == &kChangedCall;
        },
    .describe =
        [](const Strings& captures) {
          const Successor* entry = old_form_of(captures[0]);
          return fmt::format("{} (since CUDA {} it {})", entry->name, entry->since.text(), entry->text);
        }};

// The compilers have many wordings, which change with the arguments' types, and nvcc's name no function. So any error
// about arguments counts whose statement names it. For one inside a library's macro, the line that is quoted does.
std::optional<Match> find_wrong_arguments(std::string_view function, const Diagnostics& failure, const Facts& facts) {
  const std::vector<Match> errors = those_where(errors_in(failure), is_about_arguments);
  if (errors.empty()) return std::nullopt;
  const Strings names = names_for(function, facts);
  for (const Match& error : errors) {
    if (has_any_name(statement_at(error.diagnostic.location, facts), names)) {
      return Match{{std::string(function)}, error.diagnostic};
    }
  }
  const std::string name = lower(function);
  const bool is_quoted =
      any(std::array{"(", "_v", "_pt", "'"}, [&](const char* end) { return failure.mentions(name + end); });
  if (!is_quoted) return std::nullopt;
  return Match{{std::string(function)}, errors.front().diagnostic};
}

Findings supply_old_forms(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (!any(errors_in(failure), is_about_arguments)) return {};
  Findings findings;
  for (const Successor& entry : all_successors()) {
    if (entry.kind != OldForm && !(entry.kind == OldHostForm && invocation.cuda_sources().empty())) continue;
    const std::optional<Match> match = find_wrong_arguments(entry.name, failure, facts);
    if (!match || !entry.is_gone_from(facts.machine.toolkit())) continue;
    const auto change =
        supply(invocation, {std::string(entry.name)}, entry.is_of_driver() ? "cuda.h" : "cuda_runtime_api.h");
    if (!change) continue;
    Finding& finding = findings.emplace_back(finding_from(cause_of(entry.name), {*match}));
    finding.repair = for_this_source(invocation, *change);
    finding.repair->description = "supply the old call as a function that calls today's";
  }
  return findings;
}

}  // namespace nvcc_shim
