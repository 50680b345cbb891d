// The ways in which policies put findings together.
#pragma once

#include "base/diagnostics.h"
#include "base/text.h"
#include "nvcc_shim/policy.h"

namespace nvcc_shim {

/// Asks for the steps of a command one by one. It repairs nothing by itself, so it has no cause.
inline Findings build_split() { return {{.edits = {edit::Split{}}}}; }

/// Names that a symbol table gave, in the form of names that diagnostics gave.
inline std::vector<Match> matches_of(const Strings& subjects) {
  std::vector<Match> matches;
  for (const std::string& subject : subjects) matches.push_back({{subject}});
  return matches;
}

/// A finding that joins the cause's summary with what the diagnostics matched.
inline Finding finding_from(const Cause& cause, const std::vector<Match>& matches, Verdict verdict) {
  const std::string subjects = listing(describe(cause, matches));
  return {.cause = &cause,
          .verdict = verdict,
          .location = matches.empty() ? Location{} : matches.front().diagnostic.location,
          .evidence = std::string(cause.summary) + (subjects.empty() ? "" : ": " + subjects)};
}

/// One explanation for each of the causes that the failure shows.
inline Findings explain(const Diagnostics& failure, std::initializer_list<const Cause*> causes) {
  Findings findings;
  for (const Cause* cause : causes) {
    const auto matches = failure.matches(*cause);
    if (!matches.empty()) findings.push_back(finding_from(*cause, matches, Verdict::Explain));
  }
  return findings;
}

/// Edits that put `arguments` in place of all those arguments, and the same as a change of flags.
inline void replace_arguments(Finding& finding, const Invocation& invocation, const std::vector<size_t>& indices,
                              const Strings& argv) {
  for (const size_t index : indices) {
    finding.edits.emplace_back(edit::Replace{index, index == indices.front() ? argv : Strings{}});
    append(finding.change.remove, invocation.arguments[index].argv);
  }
  if (indices.empty()) finding.edits.emplace_back(edit::Append{argv});
  append(finding.change.add, argv);
}

/// The repair of a cause that more flags repair.
inline Finding add_flags(const Cause& cause, const std::vector<Match>& matches, const Strings& flags) {
  Finding finding = finding_from(cause, matches, Verdict::Repair);
  finding.repair = "add " + join(flags, " ");
  finding.change.add = flags;
  finding.edits = {edit::Append{flags}};
  return finding;
}

}  // namespace nvcc_shim
