// Stand-ins for the world, so that these tests need no CUDA.
#pragma once

#include <boost/test/unit_test.hpp>
#include <functional>

#include "base/diagnostics.h"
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

/// Puts one policy before a command.
class Bench {
 public:
  explicit Bench(std::string_view policy, Tool tool = Tool::Nvcc) : policy_(*find_policy(policy)), tool_(tool) {}

  Findings review(const std::string& line) { return policy_.review(take(line), facts); }
  Findings audit(const std::string& line) { return policy_.audit(take(line), facts, Diagnostics("")); }
  Findings recover(const std::string& line, const std::string& output) {
    return policy_.recover(take(line), facts, Diagnostics(output + "\n"));
  }

  /// The last command, after those edits of the findings that only change arguments.
  [[nodiscard]] std::string edited(const Findings& findings) const {
    std::vector<Strings> slots;
    for (const Argument& argument : facts.original.arguments) slots.push_back(argument.argv);
    for (const Finding& finding : findings) {
      for (const Edit& edit : finding.edits) {
        if (const auto* replace = std::get_if<edit::Replace>(&edit)) slots.at(replace->argument) = replace->argv;
        if (const auto* more = std::get_if<edit::Append>(&edit)) slots.push_back(more->argv);
        if (const auto* more = std::get_if<edit::AddLibraries>(&edit)) slots.push_back(more->argv);
      }
    }
    Strings argv;
    for (const Strings& slot : slots) append(argv, slot);
    return join(argv, " ");
  }

  std::string repaired(const std::string& line, const std::string& output) { return edited(recover(line, output)); }

  FakeFacts facts;

 private:
  const Invocation& take(const std::string& line) { return facts.original = command(line, tool_); }

  const Policy& policy_;
  Tool tool_;
};

template <class Kind>
bool proposes(const Findings& findings) {
  return any(findings, [](const Finding& finding) {
    return any(finding.edits, [](const Edit& edit) { return std::holds_alternative<Kind>(edit); });
  });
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
