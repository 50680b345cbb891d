// Stand-ins for the world, so that these tests need no CUDA.
#pragma once

#include <boost/test/unit_test.hpp>
#include <functional>

#include "base/diagnostics.h"
#include "cmdline/change.h"
#include "cmdline/parser.h"
#include "cmdline/quoting.h"
#include "nvcc_shim/runner.h"
#include "policies/registry.h"
#include "tests/fake_facts.h"

namespace nvcc_shim {

/// The line is split as a shell would split it.
inline Invocation command(const std::string& line, Tool tool = Tool::Nvcc) {
  return parse(tool, "/cuda/bin/nvcc", split_response_file(line));
}

inline std::string line_of(const Invocation& invocation) { return join(flat_argv(invocation), " "); }

inline const Cause& cause_named(std::string_view id) {
  for (const Policy& policy : all_policies()) {
    for (const Cause* cause : policy.causes) {
      if (cause->id == id) return *cause;
    }
  }
  throw std::invalid_argument("no such cause");
}

/// Puts one policy before a command. The findings that only go to the log are left out.
class Bench {
 public:
  explicit Bench(std::string_view policy, Tool tool = Tool::Nvcc) : policy_(*find_policy(policy)), tool_(tool) {}

  Findings review(const std::string& line) { return told(policy_.review(take(line), facts.for_policies())); }
  Findings recover(const std::string& line, const std::string& output) {
    return told(policy_.recover(take(line), facts.for_policies(), Diagnostics(output + "\n")));
  }
  Findings audit(const std::string& line, const std::string& output = "") {
    return told(policy_.audit(take(line), facts.for_policies(), Diagnostics(output + "\n")));
  }

  /// The last command, with the findings' changes made as the engine makes them.
  [[nodiscard]] std::string edited(const Findings& findings) const {
    Invocation changed = facts.original;
    for (const Finding& finding : findings) {
      if (finding.repair) changed = apply(changed, std::get<CommandChange>(finding.repair->action), "compat").value();
    }
    return line_of(changed);
  }

  std::string repaired(const std::string& line, const std::string& output) { return edited(recover(line, output)); }

  FakeFacts facts;

 private:
  const Invocation& take(const std::string& line) { return facts.original = command(line, tool_); }

  static Findings told(const Findings& findings) {
    return those_where(findings, [](const Finding& finding) { return finding.verdict != Verdict::Decline; });
  }

  const Policy& policy_;
  Tool tool_;
};

/// The first link step of this kind that the findings propose.
template <class Step>
std::optional<Step> step_in(const Findings& findings) {
  for (const Finding& finding : findings) {
    const LinkStep* step = finding.repair ? std::get_if<LinkStep>(&finding.repair->action) : nullptr;
    if (step != nullptr && std::holds_alternative<Step>(*step)) return std::get<Step>(*step);
  }
  return std::nullopt;
}

template <class Step>
bool proposes(const Findings& findings) {
  return step_in<Step>(findings).has_value();
}

/// All that the findings would tell the user.
inline std::string text_of(const Findings& findings) {
  std::string text;
  for (const Finding& finding : findings) {
    text +=
        finding.location.text() + " " + finding.evidence + " " + join(finding.remarks, " ") + " " + finding.fix + "\n";
  }
  return text;
}

struct FakeRunner final : Runner {
  std::function<Outcome(const std::string& line)> answer;
  Strings lines;  // of the commands that are the user's

  Outcome run(const Command& command) override {
    const std::string line = join(command.arguments, " ");
    if (line == "--version") return {.out = "Cuda compilation tools, release 13.0, V13.0.88\n"};
    if (line == "--list-gpu-code") return {.out = "sm_90\nsm_75\nsm_80\n"};
    if (!command.for_user) return {};
    lines.push_back(line);
    return answer(line);
  }
};

}  // namespace nvcc_shim
