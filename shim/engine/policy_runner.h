// Asks the policies in turn, and acts on each finding as its policy's mode allows.
#pragma once

#include <functional>

#include "engine/live_facts.h"

namespace nvcc_shim {

class PolicyRunner {
 public:
  PolicyRunner(Workspace& workspace, const std::vector<Policy>& policies, Job& job, LiveFacts& facts)
      : workspace_(workspace), policies_(policies), job_(job), facts_(facts) {}

  /// Before a run.
  void review();
  /// After a run. True if the command has changed and should run again.
  bool after_run();

 private:
  using Question = std::function<Findings(const Policy&)>;

  /// Each policy sees the command as the one before it left it, so the repairs for one failure stack.
  void ask_all(const Question& question);
  void apply_mode(const Policy& policy, const Finding& finding);
  void repair(const Policy& policy, const Finding& finding);
  void note(const Policy& policy, const Finding& finding, Note::Level level);

  Workspace& workspace_;
  const std::vector<Policy>& policies_;
  Job& job_;
  LiveFacts& facts_;
  int changes_ = 0;  // to the command
  int failed_steps_ = 0;
};

}  // namespace nvcc_shim
