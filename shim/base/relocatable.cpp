#include "base/relocatable.h"

#include "base/option_text.h"
#include "base/targets.h"
#include "base/text.h"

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
  if (name == "-ftz") return argument.value != "false";
  return is_one_of(name, {"-use_fast_math", "-maxrregcount", "-Xcicc", "-cicc-options", "-cicc-prefix"});
}

bool can_add_lto(const Invocation& compile) {
  return !compile.has(Option::DeviceDebug) && !compile.has(Option::Lto) &&
         !any(compile.arguments, tunes_code_generation);
}

/// One -gencode for each pass of the front end. `implied` are the GPUs that the compile is for without naming them.
Strings lto_flags(const Invocation& compile, const std::vector<int>& implied) {
  std::vector<Target> targets = named_targets(compile);
  const Archs named = codes_of(targets);
  for (const int gpu : implied) targets.push_back({Arch::ptx(gpu), {Arch::machine(gpu), Arch::ptx(gpu)}});
  Strings flags;
  for (const Target& target : targets) {
    // Any -gencode ends the use of the default architecture, so that one must be spelled out too.
    if (target_arguments(compile).empty()) flags.push_back(target.flag());
    const Arch lto = target.front.as(Arch::Kind::Lto);
    if (!has(named, lto)) add_once(flags, Target{target.front, {lto}}.flag());
  }
  return flags;
}

}  // namespace

CommandChange make_relocatable(const Invocation& compile, const Toolkit& toolkit, bool wants_lto,
                               const std::function<std::vector<int>()>& local_gpus) {
  CommandChange change;
  for (const size_t index : compile.find({Option::Rdc, Option::WholeCompile, Option::ExtensibleWholeProgram})) {
    const Argument& argument = compile.arguments[index];
    // -dw is short for -rdc=false -c.
    const Strings rest = argument.option == Option::WholeCompile ? Strings{"-c"} : Strings{};
    change.flags.push_back({argument.argv, rest, argument.origin});
  }
  change.flags.push_back({.to = {"-rdc=true"}});
  // The shim must read and edit the object, and a link with -flto would generate it afresh.
  const auto has_host_lto = [](const Argument& argument) { return contains(join(argument.argv, " "), "-flto"); };
  if (any(compile.arguments, has_host_lto)) change.support = host_option("-fno-lto");
  if (!wants_lto || !toolkit.links_with_lto || !can_add_lto(compile)) return change;

  std::vector<int> implied;
  if (compile.value(Option::Arch) == "native") implied = local_gpus();
  if (target_arguments(compile).empty() && toolkit.default_gpu != 0) implied = {toolkit.default_gpu};
  const Strings lto = lto_flags(compile, implied);
  append(change.support, lto);
  // Otherwise the LTO code keeps every inline function that the machine code has inlined away, and the link would merge
  // them with other files' functions of the same name.
  if (!lto.empty() && !compile.has_flag("-gen-opt-lto")) change.support.emplace_back("-gen-opt-lto");
  return change;
}

CommandChange drop_lto_code(const Invocation& compile) {
  CommandChange change;
  for (const Argument& argument : compile.arguments) {
    const bool adds_lto = argument.option == Option::Gencode && contains(argument.value, "lto_");
    if (adds_lto || argument.argv[0] == "-gen-opt-lto") change.flags.push_back({argument.argv, {}, argument.origin});
  }
  return change;
}

bool was_made_relocatable(const std::vector<Repair>& applied) {
  return any(applied, [](const Repair& repair) {
    const auto* change = std::get_if<CommandChange>(&repair.action);
    return change != nullptr && has(change->flags, Substitution{.to = {"-rdc=true"}});
  });
}

}  // namespace nvcc_shim
