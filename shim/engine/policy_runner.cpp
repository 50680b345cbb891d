#include "engine/policy_runner.h"

#include "base/diagnostics.h"
#include "cmdline/parser.h"
#include "engine/editor.h"
#include "support/hash.h"

namespace nvcc_shim {
namespace {

using Level = Note::Level;

constexpr int kMaxRounds = 8;

std::string form_of(const Invocation& invocation) { return invocation.program + hash_of(flat_argv(invocation)); }

}  // namespace

void PolicyRunner::review() {
  std::erase_if(job_.result.notes, [](const Note& note) { return note.level == Level::Explanation; });
  for (int round = 0, before = -1; round < kMaxRounds && before != changes_; ++round) {
    before = changes_;
    ask_all([&](const Policy& policy) {
      return policy.review != nullptr ? policy.review(job_.current, facts_) : Findings{};
    });
  }
}

bool PolicyRunner::after_run() {
  if (job_.result.outcome.signal != 0) return false;
  const int changes_before = changes_;
  // A repair whose own step fails has brought new diagnostics, which another policy may know.
  for (int before = -1; before != failed_steps_ && changes_ == changes_before;) {
    before = failed_steps_;
    const Outcome& outcome = job_.result.outcome;
    const bool failed = !outcome.ok() || job_.failed_repair_step;
    // Standard output may be a whole preprocessed source, so it counts only if the compiler has failed.
    const Diagnostics diagnostics(workspace_.scratch.with_labels((failed ? outcome.out : "") + outcome.err +
                                                                 job_.failed_repair_step.value_or(Outcome{}).err));
    ask_all([&](const Policy& policy) {
      const auto hook = failed ? policy.recover : policy.audit;
      return hook != nullptr ? hook(job_.current, facts_, diagnostics) : Findings{};
    });
  }
  return changes_ != changes_before;
}

void PolicyRunner::ask_all(const Question& question) {
  for (const Policy& policy : policies_) {
    if (workspace_.settings.mode(policy) == Mode::Off || job_.split_requested_by != nullptr) continue;
    const int before = changes_;
    for (const Finding& finding : question(policy)) {
      // The others were made for the command as it was. They will be found again if they still hold.
      const bool refers_to_old_command = changes_ != before && any(finding.edits, [](const Edit& edit) {
                                           return std::holds_alternative<edit::Replace>(edit);
                                         });
      if (!refers_to_old_command) apply_mode(policy, finding);
    }
  }
}

void PolicyRunner::apply_mode(const Policy& policy, const Finding& finding) {
  const Mode mode = workspace_.settings.mode(policy);
  const bool is_refused = job_.result.has(Level::Refusal);
  if (!finding.edits.empty() && std::holds_alternative<edit::Split>(finding.edits.front())) {
    if (!is_refused) job_.split_requested_by = &policy;
  } else if (finding.verdict == Verdict::Explain || finding.verdict == Verdict::Advise) {
    note(policy, finding, finding.verdict == Verdict::Explain ? Level::Explanation : Level::Advice);
  } else if (mode == Mode::Error || (finding.verdict == Verdict::Refuse && mode == Mode::Fix)) {
    note(policy, finding, Level::Refusal);
  } else if (finding.verdict != Verdict::Repair) {
    note(policy, finding, Level::Warning);
  } else if (mode == Mode::Warn) {
    note(policy, finding, Level::Withheld);
  } else if (!is_refused) {
    repair(policy, finding);
  }
}

void PolicyRunner::repair(const Policy& policy, const Finding& finding) {
  const std::string form = form_of(job_.current);
  if (!job_.tried.insert(form + std::string(policy.name) + finding.repair).second) return;
  try {
    apply_edits(workspace_, job_, facts_, finding.edits);
  } catch (const RepairFailed& failure) {
    for (const Finding& other : finding.otherwise) apply_mode(policy, other);
    if (finding.may_fail) return;
    job_.failed_repair_step = failure.outcome;
    ++failed_steps_;
    return;
  }
  note(policy, finding, Level::Repaired);
  if (form_of(job_.current) == form) return;
  job_.failed_repair_step.reset();
  ++changes_;
}

void PolicyRunner::note(const Policy& policy, const Finding& finding, Level level) {
  const auto is_same = [&](const Note& note) {
    return note.finding.cause == finding.cause && note.finding.evidence == finding.evidence;
  };
  if (finding.cause == nullptr || any(job_.result.notes, is_same)) return;
  job_.result.notes.push_back({&policy, finding, level, workspace_.settings.mode(policy)});
}

}  // namespace nvcc_shim
