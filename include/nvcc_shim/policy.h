// A policy knows one kind of fault. It reads and proposes; it does no I/O.
#pragma once

#include <string_view>
#include <vector>

#include "nvcc_shim/diagnostics.h"
#include "nvcc_shim/facts.h"
#include "nvcc_shim/finding.h"
#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

enum class Mode { Fix, Warn, Error, Off };

/// Every hook is optional, and must find nothing to repair in a command that it has repaired.
struct Policy {
  std::string_view name;
  Mode default_mode = Mode::Fix;
  std::string_view trigger;
  std::string_view action;
  std::vector<const Cause*> causes;

  /// Before the command runs.
  Findings (*review)(const Invocation&, Facts&) = nullptr;
  /// After it failed.
  Findings (*recover)(const Invocation&, Facts&, const Failure&) = nullptr;
  /// After it succeeded, for faults that the tool lets through.
  Findings (*audit)(const Invocation&, Facts&, const Diagnostics&) = nullptr;

  /// A shortcut past an attempt that would fail. The engine tries the predicted edits first, and keeps the
  /// result only if `confirm` proves that `recover` would have made the same ones.
  Edits (*predict)(const Invocation&, Facts&) = nullptr;
  Findings (*confirm)(const Invocation&, Facts&) = nullptr;
};

/// Asks for the steps of a command one by one. It repairs nothing by itself, so it has no cause.
inline Findings build_apart() { return {{.edits = {edit::BuildApart{}}}}; }

/// The subjects of a cause's matches, worded for the reader.
inline Words describe(const Cause& cause, const Words& subjects) {
  Words described;
  for (const std::string& subject : subjects) {
    add_once(described, cause.describe != nullptr ? cause.describe(subject) : demangle(subject));
  }
  return described;
}

/// A finding that words the cause's summary with what the diagnostics matched.
inline Finding finding_from(const Cause& cause, const std::vector<Match>& matches, Verdict verdict) {
  const std::string subjects = listing(describe(cause, subjects_of(matches)));
  return {.cause = &cause,
          .verdict = verdict,
          .location = matches.empty() ? Location{} : matches.front().location,
          .evidence = std::string(cause.summary) + (subjects.empty() ? "" : ": " + subjects)};
}

/// One explanation for each of the causes that the failure shows.
inline Findings explain(const Failure& failure, std::initializer_list<const Cause*> causes) {
  Findings findings;
  for (const Cause* cause : causes) {
    const auto matches = failure.matches(*cause);
    if (!matches.empty()) findings.push_back(finding_from(*cause, matches, Verdict::Explain));
  }
  return findings;
}

/// Edits that put `words` in place of all those arguments, and the same as a change of flags.
inline void replace_arguments(Finding& finding, const Invocation& invocation, const std::vector<size_t>& indices,
                              const Words& words) {
  for (const size_t index : indices) {
    finding.edits.emplace_back(edit::Replace{index, index == indices.front() ? words : Words{}});
    append(finding.change.remove, invocation.arguments[index].words);
  }
  if (indices.empty()) finding.edits.emplace_back(edit::Append{words});
  append(finding.change.add, words);
}

}  // namespace nvcc_shim
