#include "facts/toolchain_trial.h"

#include <fmt/core.h>

#include "base/text.h"
#include "process/signals.h"
#include "support/hash.h"
#include "toolkit/compilers.h"

namespace nvcc_shim {
namespace {

// It is valid in every standard, and uses what a newer library or C runtime would have other symbols for.
constexpr std::string_view kTrialProgram = R"(
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <memory>
#include <string>
#include <vector>
__global__ void kernel(float* value) { *value = sqrtf(*value); }
int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments, arguments + count);
#if __cplusplus >= 201103L
  const std::function<long()> number = [&] { return std::strtol(words.back().c_str(), nullptr, 0); };
  std::cout << *std::make_shared<long>(number());
#endif
  kernel<<<1, 1>>>(0);
}
)";

Outcome build_trial(Workspace& workspace, const std::string& nvcc, const ToolchainTrial& trial) {
  std::string text;
  for (const std::string& header : trial.headers) {
    text += fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header);
  }
  const std::string source = workspace.scratch.file("trial.cu", text.append(kTrialProgram)).string();
  const std::string object = workspace.scratch.file("trial.o").string();
  const auto run = [&](const Strings& more) {
    Strings arguments = trial.flags;
    append(arguments, more);
    Command command = bare_nvcc(nvcc, std::move(arguments));
    command.environment["LANGUAGE"] = "C";
    command.environment["SUNPRO_DEPENDENCIES"] = command.environment["DEPENDENCIES_OUTPUT"] = std::nullopt;
    return workspace.runner.run(command);
  };
  Outcome outcome = run({"-w", "-c", source, "-o", object});
  if (!outcome.ok() || trial.linker.empty()) return outcome;
  return run({"-ccbin", trial.linker, object, "-o", workspace.scratch.file("trial").string()});
}

/// What stood in the way may be gone for the next command.
bool is_accident(const Outcome& outcome) {
  return outcome.signal != 0 || contains_any(lower(outcome.err), {"no space", "quota", "memory exhausted", "allocate",
                                                                  "signal", "killed", "too large"});
}

}  // namespace

std::string run_trial(Workspace& workspace, const std::string& nvcc, const std::string& compiler,
                      const ToolchainTrial& trial) {
  const std::string key = hash_of(Strings{
      std::string(kTrialProgram), identity_of(nvcc), workspace.toolkits.describe(nvcc).version(), identity_of(compiler),
      identity_of(trial.linker), hash_of(trial.flags), hash_of(trial.headers), state_of_system()});
  // All compiles of a parallel build get here at once.
  const Descriptor lock = workspace.store.lock(key, stop_if_interrupted);
  if (auto known = workspace.store.get(Shelf::Facts, key)) return std::move(*known);

  const Outcome outcome = build_trial(workspace, nvcc, trial);
  std::string errors = outcome.ok() ? "" : fmt::format("{}status {}\n", outcome.err, outcome.status);
  if (outcome.ok() || !is_accident(outcome)) workspace.store.put(Shelf::Facts, key, errors);
  return errors;
}

}  // namespace nvcc_shim
