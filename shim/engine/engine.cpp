#include "engine/engine.h"

#include "engine/editor.h"
#include "engine/outputs.h"
#include "engine/policy_runner.h"
#include "engine/split.h"
#include "support/error.h"

namespace nvcc_shim {
namespace {

constexpr int kMaxAttempts = 12;

class Engine {
 public:
  Engine(Workspace& workspace, const std::vector<Policy>& policies, Job job)
      : workspace_(workspace), policies_(policies), job_(std::move(job)) {}

  Result build() {
    try {
      for (int attempt = 1;; ++attempt) {
        policy_runner_.review();
        if (job_.split_requested_by != nullptr) break;
        if (!take_shortcut()) run();
        if (attempt == kMaxAttempts || !policy_runner_.after_run() || job_.split_requested_by != nullptr) break;
      }
      if (job_.split_requested_by != nullptr) {
        build_split(workspace_, job_, [&](Job step) { return Engine(workspace_, policies_, std::move(step)).build(); });
      }
      return conclude();
    } catch (const Interrupted&) {
      if (has_started_) discard_outputs(job_.requested);  // they may be half written, or not yet checked
      throw;
    }
  }

 private:
  void run() {
    Command command = workspace_.command_for(job_.current);
    command.for_user = true;
    job_.watch.reset();
    if (makes_objects(job_.current)) job_.watch.emplace(workspace_, job_.current, command);
    has_started_ = true;
    job_.result.outcome = workspace_.runner.run(command);
    job_.has_run = true;
    facts_.forget_output();
  }

  /// Runs the command with a predicted repair. Unless that proves to be needed, everything is as before.
  bool take_shortcut() {
    for (const Policy& policy : policies_) {
      if (!job_.may_predict || policy.predict == nullptr || workspace_.settings.mode(policy) != Mode::Fix) continue;
      const Edits edits = policy.predict(job_.current, facts_);
      if (edits.empty()) continue;
      const Invocation unrepaired = job_.current;
      apply_edits(workspace_, job_, facts_, edits);
      run();
      const bool built = job_.result.outcome.ok();
      const Findings findings = built ? policy.confirm(job_.current, facts_) : Findings{};
      for (const Finding& finding : findings) job_.result.notes.push_back({&policy, finding, Note::Level::Repaired});
      if (!findings.empty()) return true;
      if (built) discard_outputs(job_.current);
      job_.current = unrepaired;
      job_.is_relocated = false;
      job_.may_predict = contains(job_.result.outcome.err, "nvcc fatal");  // which costs nothing, and may be repaired
    }
    return false;
  }

  Result conclude() {
    Result& result = job_.result;
    Outcome& outcome = result.outcome;
    if (outcome.ok() && (job_.failed_repair_step || result.has(Note::Level::Refusal))) {
      discard_outputs(job_.requested);
      outcome.status = job_.failed_repair_step ? job_.failed_repair_step->status : 1;
    }
    for (const std::string& line :
         split(workspace_.scratch.with_labels(job_.failed_repair_step.value_or(Outcome{}).err), "\n")) {
      if (!contains(workspace_.scratch.with_labels(outcome.err), line)) outcome.err += line + "\n";
    }
    if (outcome.ok()) {
      std::erase_if(result.notes, [](const Note& note) { return note.level == Note::Level::Explanation; });
      keep_outputs(workspace_, job_);
    }
    outcome.err = workspace_.scratch.with_labels(std::move(outcome.err));
    return std::move(result);
  }

  Workspace& workspace_;
  const std::vector<Policy>& policies_;
  Job job_;
  LiveFacts facts_{workspace_, job_};
  PolicyRunner policy_runner_{workspace_, policies_, job_, facts_};
  bool has_started_ = false;
};

}  // namespace

Result build(Workspace& workspace, const std::vector<Policy>& policies, const Invocation& requested) {
  return Engine(workspace, policies, {requested}).build();
}

}  // namespace nvcc_shim
