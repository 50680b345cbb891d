// nvcc-shim help
#include <fmt/core.h>

#include "app/commands.h"
#include "base/fixes.h"
#include "base/spelling.h"
#include "policies/registry.h"
#include "report/messages.h"

namespace nvcc_shim {
namespace {

/// Breaks the text into lines of a terminal's width. Lines after the first start with `indent`.
std::string wrapped(std::string line, const std::string& text, const std::string& indent) {
  constexpr size_t kWidth = 79;
  std::string lines;
  for (const std::string& word : split(text, " ")) {
    if (line.size() + word.size() > kWidth && line != indent) lines += std::exchange(line, indent) + "\n";
    line += word + " ";
  }
  return replace_all(lines + line + "\n", " \n", "\n");
}

Strings policy_names() {
  Strings names;
  for (const Policy& policy : all_policies()) names.emplace_back(policy.name);
  std::sort(names.begin(), names.end());
  return names;
}

std::string overview() {
  std::string text =
      "nvcc-shim is an nvcc that repairs failing CUDA builds and leaves others alone.\n\n"
      "  nvcc-shim NVCC-ARGUMENTS...   as nvcc; also for CUDACXX and make NVCC=\n";
  for (const CommandSpec& command : all_commands()) {
    std::string line = "  " + std::string(command.name) + " " + std::string(command.synopsis);
    line.resize(26, ' ');
    text.append(line).append(command.purpose).append("\n");
  }
  return fmt::format(
      "{}\n{}Set each to fix, warn, error or off: NVCC_SHIM_POLICIES=rdc=off,arch=warn\nAll settings are in `man "
      "nvcc-shim`.\n",
      text, wrapped("Policies: ", join(policy_names(), ", ") + ".", "  "));
}

/// Markdown, which reads well enough in a terminal to serve both.
std::string describe_policy(const Policy& policy) {
  std::string text =
      fmt::format("## {}\n\nDefault mode: {}.\n\n{}\n{}\nCauses, each with its permanent fix:\n\n", policy.name,
                  name_of(policy.default_mode), wrapped("Trigger: ", std::string(policy.trigger), ""),
                  wrapped("Action: ", std::string(policy.action), ""));
  for (const Cause* cause : policy.causes) {
    text += wrapped("- ", fmt::format("`{}`: {}.", cause->id, cause->summary), "  ");
    text += wrapped("  Fix: ", general_fix(*cause), "  ");
  }
  return text;
}

}  // namespace

int print_help(Workspace& /*workspace*/, const Arguments& arguments) {
  const std::string topic = arguments.operands.empty() ? "" : lower(arguments.operands.front());
  if (topic.empty()) {
    print(overview());
  } else if (topic == "policies") {
    print("# Policies\n\nThis page is the output of `nvcc-shim help policies`.\n");
    for (const std::string& name : policy_names()) print("\n" + describe_policy(*find_policy(name)));
  } else if (const Policy* policy = find_policy(topic)) {
    print(describe_policy(*policy));
  } else if (const CommandSpec* command = find_command(topic)) {
    return run_command(*command, {"--help"});
  } else {
    say(fmt::format("error: unknown policy '{}'; did you mean '{}'?", topic, nearest(topic, policy_names())));
    return 2;
  }
  return 0;
}

}  // namespace nvcc_shim
