// A project that asks for an older CMake than CMake 4 still imitates.
#include <fmt/core.h>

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

/// The first of the project's CMake files, in this directory and its subprojects, that holds the text.
std::string file_that_mentions(std::string_view text, const std::string& dir, const Facts& facts, int depth = 0) {
  constexpr int kDeepest = 8;
  for (const std::string& name : facts.machine.names_in(dir)) {
    std::string path = fmt::format("{}/{}", dir, name);
    if (name == "CMakeLists.txt" || name.ends_with(".cmake")) {
      if (contains(lower(facts.machine.read(path)), text)) return path;
    } else if (depth < kDeepest && (lower(name) == "cmake" || facts.machine.exists(path + "/CMakeLists.txt"))) {
      if (std::string found = file_that_mentions(text, path, facts, depth + 1); !found.empty()) return found;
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

// The flag turns on the policies up to 3.5. Most make an error of what was tolerated. CMP0043 changes the program
// without a word: it ignores the definitions in COMPILE_DEFINITIONS_<CONFIG>.
Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (!failure.shows(kMinimumTooOld)) return {};
  Finding finding = finding_from(kMinimumTooOld, {});
  const auto sets_minimum = [](const Argument& argument) {
    return contains(argument.argv[0], "CMAKE_POLICY_VERSION_MINIMUM");
  };
  if (any(invocation.arguments, sets_minimum)) return {finding};
  finding.repair = Repair{add_flags({std::string(kMinimumFlag)})};
  const std::string dir = source_dir_of(invocation, facts);
  if (const std::string file = file_that_mentions("compile_definitions_", dir, facts); !file.empty()) {
    finding.repair->confidence = Confidence::Guess;
    finding.remarks = {file + " sets COMPILE_DEFINITIONS_<CONFIG>, which CMake would then ignore"};
  }
  return {finding};
}

}  // namespace

Policy cmake_version_policy() {
  return {.name = "cmake-version",
          .is_for_cmake = true,
          .trigger = "Under `run`, CMake 4 refuses a project's cmake_minimum_required.",
          .action =
              "Configures with the policies of CMake 3.5. That is a guess if the project sets "
              "COMPILE_DEFINITIONS_<CONFIG>.",
          .example = {"cmake -B out", &kMinimumTooOld, "add -DCMAKE_POLICY_VERSION_MINIMUM=3.5"},
          .causes = {&kMinimumTooOld},
          .recover = recover};
}

}  // namespace nvcc_shim
