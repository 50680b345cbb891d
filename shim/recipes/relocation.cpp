#include "recipes/relocation.h"

#include "base/option_text.h"
#include "base/targets.h"
#include "cmdline/derive.h"
#include "objects/object_file.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// With LTO the link generates the code, and these settings of one file do not reach it.
bool tunes_code_generation(const Argument& argument) {
  const std::string_view name = option_name(argument.argv[0]);
  if (is_one_of(name, {"-Xptxas", "-ptxas-options"})) {
    return !all(argument.items, [](const std::string& item) {
      return is_one_of(item, {"-v", "--verbose", "-O3"}) || contains(item, "-warn");
    });
  }
  if (is_one_of(name, {"-fmad", "-prec-div", "-prec-sqrt"})) return argument.value != "true";
  return (name == "-ftz" && argument.value != "false") ||
         is_one_of(name, {"-use_fast_math", "-maxrregcount", "-Xcicc", "-cicc-options"});
}

std::vector<Target> lto_targets(Workspace& workspace, const Invocation& compile) {
  if (!workspace.settings.is_on("lto") || compile.has(Option::DeviceDebug) || compile.has(Option::Lto)) return {};
  if (any(compile.arguments, tunes_code_generation)) return {};
  const Toolkit& toolkit = workspace.toolkits.describe(compile.program);
  if (!toolkit.links_with_lto) return {};
  std::vector<Target> targets = named_targets(compile);
  std::vector<int> implied;
  if (compile.value(Option::Arch) == "native") implied = workspace.toolkits.local_gpus(toolkit);
  if (target_arguments(compile).empty() && toolkit.default_gpu != 0) implied = {toolkit.default_gpu};
  for (const int gpu : implied) targets.push_back({Arch::ptx(gpu), {Arch::machine(gpu), Arch::ptx(gpu)}});
  return targets;
}

}  // namespace

Invocation as_relocatable(Workspace& workspace, const Invocation& compile) {
  return relocated(compile, lto_targets(workspace, compile));
}

void mark_repaired(Workspace& workspace, const fs::path& object) {
  const std::string section(kRepairedSection);
  const fs::path marked = workspace.scratch.file("marked.o");
  // An objcopy that does not know the object's processor fails. The object is then taken for the user's own.
  const Outcome outcome = workspace.runner.run(
      below_shim("objcopy", {"--add-section", section + "=/dev/null", "--set-section-flags",
                             section + "=readonly,exclude", real_path(object).string(), marked.string()}));
  if (outcome.ok()) replace_file(real_path(object), MappedFile(marked).bytes());
}

}  // namespace nvcc_shim
