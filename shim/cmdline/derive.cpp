#include "cmdline/derive.h"

#include <utility>

#include "base/option_text.h"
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
  bool operator()(const std::string& word) {
    if (std::exchange(value_follows_, false)) return true;
    value_follows_ = is_one_of(word, {"-MF", "-MT", "-MQ", "-MJ", "-dumpdir", "-dumpbase", "-aux-info"});
    return value_follows_ || starts_with_any(word, {"-M", "-Wp,-M", "-save-temps", "-time=", "-fdump-"});
  }

 private:
  bool value_follows_ = false;
};

}  // namespace

Words outputs_of(const Invocation& invocation) {
  if (invocation.has(Option::Output)) return {invocation.value(Option::Output)};
  const std::string folder = invocation.value(Option::OutputFolder);
  const std::string prefix = folder.empty() ? "" : folder + "/";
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
  Words outputs = invocation.sources();
  for (std::string& path : outputs) path = prefix + stem(path) + type;
  return outputs;
}

Invocation for_one_source(const Invocation& invocation, const std::string& source) {
  Words words;
  bool taken = false;
  for (const Argument& argument : invocation.arguments) {
    const bool is_it = argument.option == Option::Input && argument.value == source && !std::exchange(taken, true);
    if (is_it || argument.file == FileKind::Unknown) append(words, flat_words(argument));
  }
  return with_words(invocation, words);
}

Invocation without_outputs(const Invocation& invocation) {
  Words words;
  HostOutputFilter writes_a_file;
  for (const Argument& argument : invocation.arguments) {
    switch (argument.option) {
      case Option::Output:
      case Option::OutputFolder:
      case Option::SideOutput: break;
      case Option::CompilerOptions:
        append(words, host_options_without(argument, std::ref(writes_a_file)).value_or(argument.words));
        break;
      case Option::Unknown:
        if (!writes_a_file(argument.words.front())) append(words, argument.words);
        break;
      default: append(words, flat_words(argument));
    }
  }
  return with_words(invocation, words);
}

Invocation compile_step(const Invocation& invocation, const std::string& source) {
  return rewrite(without_outputs(for_one_source(invocation, source)),
                 {Option::Link, Option::Lib, Option::Run, Option::RunArguments, Option::Library, Option::LibraryPath,
                  Option::LinkerOptions, Option::NoDeviceLink},
                 {"-c"});
}

Invocation final_step(const Invocation& invocation, const Words& objects) {
  Words words;
  auto object = objects.begin();
  for (const Argument& argument : invocation.arguments) {
    if (argument.is_source()) {
      words.push_back(*object++);
    } else if (argument.option != Option::Language) {
      append(words, flat_words(argument));
    }
  }
  return with_words(invocation, words);
}

Invocation relocated(const Invocation& invocation, const std::vector<Target>& lto_targets) {
  Words added = {"-rdc=true"};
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
