// A project that asks for an older CMake than CMake 4 still imitates.
#include <fmt/core.h>

#include "base/cmake_text.h"
#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr std::string_view kMinimumFlag = "-DCMAKE_POLICY_VERSION_MINIMUM=3.5";

constexpr Cause kMinimumTooOld{
    .id = "cmake-minimum-too-old",
    .summary = "CMake 4 refuses a project that asks for a version before 3.5",
    .patterns = {"compatibility with cmake < 3.5 has been removed"},
    .sample =
        "CMake Error at CMakeLists.txt:1 (cmake_minimum_required):\n"
        "  Compatibility with CMake < 3.5 has been removed from CMake.",
    .fix = {"raise the version in cmake_minimum_required, or configure with -DCMAKE_POLICY_VERSION_MINIMUM=3.5"}};

/// Which of the project's files the newer policies would change, and how; or nothing.
std::string find_reliance(const std::string& dir, int version, const Facts& facts, int depth = 0) {
  constexpr int kDeepest = 8;
  // Each subproject asks for its own.
  if (const std::string own = facts.machine.read(dir + "/CMakeLists.txt");
      contains(lower(own), "cmake_minimum_required")) {
    version = old_policy_version(own);
  }
  for (const std::string& name : facts.machine.names_in(dir)) {
    const std::string path = fmt::format("{}/{}", dir, name);
    std::string found;
    if (is_cmake_file(name) && version != 0) {
      found = reliance_on_old_policies(facts.machine.read(path), version);
      if (!found.empty()) return fmt::format("{} {}", path, found);
    } else if (depth < kDeepest && !name.starts_with('.') && name != "CMakeFiles") {
      found = find_reliance(path, version, facts, depth + 1);
      if (!found.empty()) return found;
    }
  }
  return "";
}

std::string source_dir_of(const Invocation& invocation, const Facts& facts) {
  std::string found = ".";
  for (const Argument& argument : invocation.arguments) {
    std::string dir = argument.argv[0];
    if (starts_with_any(dir, {"-S", "-H"})) dir.erase(0, 2);
    if (!dir.empty() && facts.machine.exists(dir + "/CMakeLists.txt")) found = dir;
  }
  return found;
}

// The flag turns on the policies up to 3.5. Of those, CMP0065 would take -rdynamic from each program, which the second
// flag keeps.
Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (!failure.shows(kMinimumTooOld)) return {};
  Finding finding = finding_from(kMinimumTooOld, {});
  const auto sets_minimum = [](const Argument& argument) {
    return contains(argument.argv[0], "CMAKE_POLICY_VERSION_MINIMUM");
  };
  if (any(invocation.arguments, sets_minimum)) return {finding};
  CommandChange change = add_flags({std::string(kMinimumFlag)});
  change.support = {"-DCMAKE_ENABLE_EXPORTS=ON", "--no-warn-unused-cli"};
  finding.repair = Repair{change};
  if (const std::string reliance = find_reliance(source_dir_of(invocation, facts), 1, facts); !reliance.empty()) {
    finding.repair->confidence = Confidence::Guess;
    finding.remarks = {reliance};
  }
  return {finding};
}

}  // namespace

Policy cmake_version_policy() {
  return {.name = "cmake-version",
          .is_for_cmake = true,
          .trigger = "Under `run`, CMake 4 refuses a project's cmake_minimum_required.",
          .action =
              "Configures with the policies of CMake 3.5. That is a guess if the project relies on an older one that "
              "would change it silently.",
          .example = {"cmake -B out", &kMinimumTooOld, "add -DCMAKE_POLICY_VERSION_MINIMUM=3.5"},
          .causes = {&kMinimumTooOld},
          .recover = recover};
}

}  // namespace nvcc_shim
