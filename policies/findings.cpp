#include "policies/findings.h"

#include "base/paths.h"
#include "base/text.h"

namespace nvcc_shim {

std::vector<Match> matches_of(const Strings& subjects) {
  std::vector<Match> matches;
  for (const std::string& subject : subjects) matches.push_back({{subject}});
  return matches;
}

Finding finding_from(const Cause& cause, const std::vector<Match>& matches) {
  Finding finding{.cause = &cause, .evidence = std::string(cause.summary)};
  if (!matches.empty()) finding.location = matches.front().diagnostic.location;
  if (const Strings subjects = describe(cause, matches); !subjects.empty()) {
    finding.evidence += ": " + listing(subjects);
  }
  return finding;
}

Findings explain(const Diagnostics& failure, std::initializer_list<const Cause*> causes) {
  Findings findings;
  for (const Cause* cause : causes) {
    const auto matches = failure.matches(*cause);
    if (!matches.empty()) findings.push_back(finding_from(*cause, matches));
  }
  return findings;
}

Findings decline(const std::string& reason) { return {{.verdict = Verdict::Decline, .evidence = reason}}; }

Findings ask_for_objects(const std::string& reason) { return {{.verdict = Verdict::Split, .evidence = reason}}; }

Substitution substitute(const Argument& argument, const Strings& to) { return {argument.argv, to, argument.origin}; }

CommandChange replace_arguments(const Invocation& invocation, const std::vector<size_t>& indices, const Strings& to) {
  if (indices.empty()) return add_flags(to);
  CommandChange change;
  for (const size_t index : indices) change.flags.push_back(substitute(invocation.arguments[index], {}));
  change.flags.front().to = to;
  return change;
}

CommandChange add_flags(const Strings& flags) { return {.flags = {{.to = flags}}}; }

Repair for_this_source(const Invocation& invocation, const CommandChange& change) {
  return {.action = change, .scope = Scope::Source, .sources = invocation.sources()};
}

bool preincludes(const Invocation& invocation, std::string_view header) {
  return any(invocation.items(Option::Preinclude),
             [&](const std::string& path) { return base_name(path) == base_name(header); });
}

}  // namespace nvcc_shim
