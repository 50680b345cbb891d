// Asks the policies about an attempt, and acts on each finding as its policy's mode allows.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "base/diagnostics.h"
#include "engine/attempt.h"
#include "facts/live_facts.h"

namespace nvcc_shim {

/// What the policies have done to an attempt, and what they still want.
struct Decision {
  bool command_changed = false;
  bool step_failed = false;
  bool ends_round = false;  // the diagnostics no longer tell anything about the command
  const Policy* split_requested_by = nullptr;

  [[nodiscard]] bool has_next_step() const { return command_changed || split_requested_by != nullptr; }
};

class PolicyRunner {
 public:
  /// `facts` are those of `attempt`.
  PolicyRunner(Workspace& workspace, const std::vector<Policy>& policies, Attempt& attempt, LiveFacts& facts)
      : workspace_(workspace), policies_(policies), attempt_(attempt), facts_(facts) {}

  /// Before a run: each policy's `review`.
  Decision review();
  /// After a run: each policy's `recover` if it failed, and `audit` if not.
  Decision after_run();

  /// After a failure that no policy can repair: takes back the latest change that may fail. False if there is none.
  bool withdraw_latest();

  /// Takes a finding whose repair the attempt already has.
  void note_repaired(const Policy& policy, const Finding& finding) { note(policy, finding, Note::Level::Repaired); }

 private:
  using Question = std::function<Findings(const Policy&)>;

  /// The attempt as it was before a change that may have to be taken back.
  struct Checkpoint {
    const Cause* cause;
    bool may_fail;
    Attempt attempt;
  };

  bool withdraw(const Cause* cause, std::string reason);
  Decision ask_all(const Question& question);
  Findings recover(const Policy& policy, const Diagnostics& diagnostics);
  void act_on(const Policy& policy, const Finding& finding, Decision& decision);
  void repair(const Policy& policy, const Finding& finding, Decision& decision);
  void note(const Policy& policy, const Finding& finding, Note::Level level);
  void trace(const Policy& policy, std::string_view text);

  Workspace& workspace_;
  const std::vector<Policy>& policies_;
  Attempt& attempt_;
  LiveFacts& facts_;
  /// Each repair is tried once on each form of the command, so a repair that does not help cannot loop.
  std::set<std::string> tried_;
  std::vector<Checkpoint> checkpoints_;
  std::map<const Cause*, std::string> withdrawn_;  // each with the reason
};

}  // namespace nvcc_shim
