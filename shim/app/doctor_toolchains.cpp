#include "app/doctor_toolchains.h"

#include "app/commands.h"
#include "base/diagnostics.h"
#include "cmdline/parser.h"
#include "engine/engine.h"
#include "facts/toolchain_trial.h"
#include "policies/registry.h"
#include "process/parallel.h"
#include "toolkit/compilers.h"
#include "toolkit/installations.h"

namespace nvcc_shim {
namespace {

enum class Fit { Works, WorksRepaired, Fails };

Strings flags_for(const Compiler& compiler) { return {"-ccbin", compiler.program}; }

Fit fit_of(Workspace& workspace, const Toolkit& toolkit, const Compiler& compiler, const std::string& errors) {
  if (errors.empty()) return Fit::Works;
  // A C library that is too new fails every pair, and would hide those that fit.
  const Policy& c_library = *find_policy("c-library");
  if (!Diagnostics(errors).shows(*c_library.causes.front())) return Fit::Fails;
  const KernelBuild repaired = build_kernel(workspace, toolkit, flags_for(compiler), {c_library});
  return repaired.errors.empty() ? Fit::WorksRepaired : Fit::Fails;
}

void list_pairs(Workspace& workspace, const Toolkit& toolkit, const std::vector<Compiler>& compilers) {
  workspace.toolkits.describe(toolkit.nvcc);  // settled here, before there are threads
  Strings errors(compilers.size());
  run_in_parallel(compilers.size(), [&](size_t index) {
    const Compiler& compiler = compilers[index];
    errors[index] = run_trial(workspace, toolkit.nvcc, compiler.program, {.flags = flags_for(compiler)});
  });

  std::map<Fit, Strings> programs;
  for (size_t index = 0; index < compilers.size(); ++index) {
    programs[fit_of(workspace, toolkit, compilers[index], errors[index])].push_back(compilers[index].program);
  }
  constexpr std::array kLabels = {"works with", "works through c-library with", "fails with"};
  for (const auto& [fit, names] : programs) {
    for (const std::string& name : names) print(fmt::format("    {} {}\n", kLabels.at(static_cast<size_t>(fit)), name));
  }
}

}  // namespace

KernelBuild build_kernel(Workspace& workspace, const Toolkit& toolkit, Strings flags,
                         const std::vector<Policy>& policies) {
  const fs::path source =
      workspace.scratch.file("trial.cu", "__global__ void kernel() {}\nint main() { kernel<<<1, 1>>>(); }\n");
  append(flags, {"-w", "-Wno-deprecated-gpu-targets", source.string(), "-o", workspace.scratch.file("trial").string()});
  const Result result = build(workspace, policies, parse(Tool::Nvcc, toolkit.nvcc, flags));
  KernelBuild built;
  if (!result.outcome.ok()) built.errors = before(trim(result.outcome.err + "it gave no reason"), "\n");
  for (const Note& note : result.notes) {
    if (note.level == Note::Level::Repaired) add_once(built.repaired_by, std::string(note.policy->name));
    if (!result.outcome.ok() && !note.finding.fix.empty()) built.errors += "\nfix: " + note.finding.fix;
  }
  return built;
}

void list_toolchains(Workspace& workspace, const Toolkit& in_use) {
  std::vector<Toolkit> toolkits;
  if (in_use.major != 0) toolkits.push_back(in_use);
  append(toolkits,
         those_where(workspace.toolkits.installed(), [&](const Toolkit& other) { return other.root != in_use.root; }));

  Strings beside;
  for (const Toolkit& toolkit : toolkits) beside.push_back(toolkit.root + "/bin/nvcc");
  std::vector<Compiler> compilers;
  for (const std::string& program : find_compilers(beside)) compilers.push_back(describe_compiler(workspace, program));
  compilers = those_where(compilers, &Compiler::compiles_cxx);

  print(compilers.empty() ? "\nNo C++ compiler was found.\n" : "\nC++ compilers:\n");
  for (const Compiler& compiler : compilers) {
    print(fmt::format("  {:<12}{} ({})\n", compiler.name(), compiler.program, compiler.triple));
  }
  if (!toolkits.empty()) print("\nToolkits; NVCC_SHIM_NVCC=<its nvcc> selects one:\n");
  for (const Toolkit& toolkit : toolkits) {
    print(fmt::format("  CUDA {:<7}{}{}\n", toolkit.version(), toolkit.nvcc,
                      toolkit.root == in_use.root ? " (in use)" : ""));
    list_pairs(workspace, toolkit, compilers);
  }
}

}  // namespace nvcc_shim
