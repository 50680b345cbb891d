// Stand-ins for the world, so that these tests need no CUDA.
#pragma once

#include <boost/test/unit_test.hpp>
#include <functional>
#include <map>

#include "cmdline/parser.h"
#include "cmdline/words.h"
#include "nvcc_shim/runner.h"
#include "policies/registry.h"

namespace nvcc_shim {

/// The line is split as a shell would split it.
inline Invocation command(const std::string& line, Tool tool = Tool::Nvcc) {
  return parse(tool, "/cuda/bin/nvcc", split_response_file(line));
}

inline std::string line_of(const Invocation& invocation) { return join(flat_words(invocation), " "); }

inline const Policy& policy_named(std::string_view name) {
  return *std::find_if(all_policies().begin(), all_policies().end(),
                       [&](const Policy& policy) { return policy.name == name; });
}

struct FakeFacts final : Facts {
  Toolkit cuda{
      "/cuda/bin/nvcc", "/cuda", 13, 0, {75, 80, 86, 90, 100}, 75, {"/cuda/include"}, {"/cuda/lib", "/cuda/lib/stubs"}};
  std::vector<int> gpus;
  std::string target = "auto";
  std::map<std::string, Symbols> files = {{"/cuda/bin/nvcc", {}}};
  Invocation original;
  bool relocated = false;
  bool hooked = false;
  bool repaired_objects = false;
  bool mentions_anything = false;
  std::vector<SourceFile> source_files;
  std::vector<DeviceSymbols> code;
  std::vector<HostFile> host;
  Words narrow;
  Words undefined;
  TwinPlan twins;
  DeviceLinkPlan link;

  const Toolkit& toolkit() override { return cuda; }
  std::vector<int> local_gpus() override { return gpus; }
  std::string target_setting() override { return target; }
  bool exists(const std::string& path) override { return files.contains(path); }
  bool is_runnable(const std::string& program) override { return files.contains(program); }
  Symbols exports_of(const std::string& library) override { return files.at(library); }
  bool is_in_c_library(const std::string& symbol) override { return symbol == "log"; }
  bool host_compiler_accepts(const Words& flags) override { return !flags[0].starts_with("-fmad"); }
  Words option_names() override { return {"-fmad", "-ftz", "-arch"}; }
  const Invocation& requested() override { return original; }
  bool was_relocated() override { return relocated; }
  bool is_inner_step() override { return false; }
  bool sees_host_link() override { return hooked; }
  bool was_repaired_before(const Cause& /*cause*/) override { return false; }
  const std::vector<SourceFile>& sources() override { return source_files; }
  const std::vector<DeviceSymbols>& built_code() override { return code; }
  bool compiled_text_mentions(std::string_view /*text*/) override { return mentions_anything; }
  Words inputs_of_32_bits() override { return narrow; }
  bool links_repaired_objects() override { return repaired_objects; }
  Words undefined_symbols(std::string_view /*prefix*/) override { return undefined; }
  const std::vector<HostFile>& host_files() override { return host; }
  const TwinPlan& twin_plan(bool /*link_failed*/) override { return twins; }
  const DeviceLinkPlan& device_link_plan() override { return link; }
};

/// Puts one policy before a command.
class Bench {
 public:
  explicit Bench(std::string_view policy, Tool tool = Tool::Nvcc) : policy_(policy_named(policy)), tool_(tool) {}

  Findings review(const std::string& line) { return policy_.review(take(line), facts); }
  Findings audit(const std::string& line) { return policy_.audit(take(line), facts, Diagnostics("")); }
  Findings recover(const std::string& line, const std::string& output) {
    return policy_.recover(take(line), facts, Failure(output + "\n"));
  }

  /// The last command, after those edits of the findings that only change words.
  [[nodiscard]] std::string edited(const Findings& findings) const {
    std::vector<Words> slots;
    for (const Argument& argument : facts.original.arguments) slots.push_back(argument.words);
    for (const Finding& finding : findings) {
      for (const Edit& edit : finding.edits) {
        if (const auto* replace = std::get_if<edit::Replace>(&edit)) slots.at(replace->argument) = replace->words;
        if (const auto* more = std::get_if<edit::Append>(&edit)) slots.push_back(more->words);
        if (const auto* more = std::get_if<edit::AddLibraries>(&edit)) slots.push_back(more->words);
      }
    }
    Words words;
    for (const Words& slot : slots) append(words, slot);
    return join(words, " ");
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
inline std::string words_of(const Findings& findings) {
  std::string text;
  for (const Finding& finding : findings) {
    text +=
        finding.location.text() + " " + finding.evidence + " " + join(finding.remarks, " ") + " " + finding.fix + "\n";
  }
  return text;
}

struct FakeRunner final : Runner {
  std::function<Outcome(const std::string& line)> answer;
  Words lines;  // of the commands that are the user's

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
