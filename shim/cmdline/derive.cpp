#include "cmdline/derive.h"

#include <utility>

#include "base/option_text.h"
#include "base/paths.h"
#include "base/targets.h"
#include "base/text.h"
#include "cmdline/parser.h"

namespace nvcc_shim {
namespace {

std::string default_extension(const Invocation& invocation) {
  if (invocation.has(Option::Ptx)) return ".ptx";
  if (invocation.has(Option::Cubin)) return ".cubin";
  return invocation.has(Option::Fatbin) ? ".fatbin" : ".o";
}

/// Picks gcc's own ways to write more files. Its flag and the flag's value may come in two -Xcompiler options.
class HostOutputFilter {
 public:
  bool operator()(const std::string& arg) {
    if (std::exchange(value_follows_, false)) return true;
    value_follows_ = is_one_of(arg, {"-MF", "-MT", "-MQ", "-MJ", "-dumpdir", "-dumpbase", "-aux-info"});
    return value_follows_ || starts_with_any(arg, {"-M", "-Wp,-M", "-save-temps", "-time=", "-fdump-"});
  }

 private:
  bool value_follows_ = false;
};

}  // namespace

Strings outputs_of(const Invocation& invocation) {
  if (invocation.has(Option::Output)) return {invocation.value(Option::Output)};
  const std::string dir = invocation.value(Option::OutputDir);
  const std::string prefix = dir.empty() ? "" : dir + "/";
  switch (invocation.phase()) {
    case Phase::Link: return {prefix + "a.out"};
    case Phase::Library: return {prefix + "a.a"};
    case Phase::DeviceLink: return {prefix + "a_dlink" + default_extension(invocation)};
    case Phase::Query:
    case Phase::Preprocess: return {};
    case Phase::Compile:
    case Phase::DeviceOutput: break;
  }
  const std::string type = default_extension(invocation);
  Strings outputs = invocation.sources();
  for (std::string& path : outputs) path = prefix + stem(path) + type;
  return outputs;
}

Invocation for_one_source(const Invocation& invocation, const std::string& source) {
  Strings argv;
  bool taken = false;
  for (const Argument& argument : invocation.arguments) {
    const bool is_it = argument.option == Option::Input && argument.value == source && !std::exchange(taken, true);
    if (is_it || argument.file == FileKind::Unknown) append(argv, flat_argv(argument));
  }
  return with_argv(invocation, argv);
}

Invocation without_outputs(const Invocation& invocation) {
  Strings argv;
  HostOutputFilter writes_a_file;
  for (const Argument& argument : invocation.arguments) {
    switch (argument.option) {
      case Option::Output:
      case Option::OutputDir:
      case Option::SideOutput: break;
      case Option::CompilerOptions:
        append(argv, host_options_without(argument, std::ref(writes_a_file)).value_or(argument.argv));
        break;
      case Option::Unknown:
        if (!writes_a_file(argument.argv.front())) append(argv, argument.argv);
        break;
      default: append(argv, flat_argv(argument));
    }
  }
  return with_argv(invocation, argv);
}

Invocation compile_step(const Invocation& invocation, const std::string& source) {
  return rewrite(without_outputs(for_one_source(invocation, source)),
                 {Option::Link, Option::Lib, Option::Run, Option::RunArguments, Option::Library, Option::LibraryPath,
                  Option::LinkerOptions, Option::NoDeviceLink},
                 {"-c"});
}

Invocation final_step(const Invocation& invocation, const Strings& objects) {
  Strings argv;
  auto object = objects.begin();
  for (const Argument& argument : invocation.arguments) {
    if (argument.is_source()) {
      argv.push_back(*object++);
    } else if (argument.option != Option::Language) {
      append(argv, flat_argv(argument));
    }
  }
  return with_argv(invocation, argv);
}

Invocation relocated(const Invocation& invocation, const std::vector<Target>& lto_targets) {
  Strings added = {"-rdc=true"};
  if (invocation.has(Option::WholeCompile)) added.emplace_back("-c");
  for (const Target& target : lto_targets) {
    // Any -gencode ends the use of the default architecture, so that one must be spelled out too.
    if (target_arguments(invocation).empty()) added.push_back(target.flag());
    const Arch lto = target.front.as(Arch::Kind::Lto);
    if (!has(codes_of(named_targets(invocation)), lto)) add_once(added, Target{target.front, {lto}}.flag());
  }
  return rewrite(invocation, {Option::Rdc, Option::WholeCompile, Option::ExtensibleWholeProgram}, added);
}

}  // namespace nvcc_shim
