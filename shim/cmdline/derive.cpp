#include "cmdline/derive.h"

#include <boost/filesystem/operations.hpp>
#include <utility>

#include "base/option_text.h"
#include "base/paths.h"
#include "base/text.h"
#include "cmdline/parser.h"
#include "support/files.h"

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

Invocation as_compile(const Invocation& invocation, const std::string& source) {
  return rewrite(for_one_source(invocation, source),
                 {Option::Link, Option::Lib, Option::Run, Option::RunArguments, Option::Library, Option::LibraryPath,
                  Option::LinkerOptions, Option::NoDeviceLink},
                 {"-c"});
}

/// nvcc names a dependency file and its target after -o, or else after the source. A step has another -o, so it must
/// be told what the whole command would have chosen.
Strings dependency_names(const Invocation& whole, const std::string& source) {
  const auto has_option = [&](std::initializer_list<std::string_view> names) {
    return any(whole.arguments, [&](const Argument& argument) {
      return argument.option == Option::SideOutput && is_one_of(option_name(argument.argv[0]), names);
    });
  };
  if (!has_option(
          {"-MD", "-MMD", "-generate-dependencies-with-compile", "-generate-nonsystem-dependencies-with-compile"})) {
    return {};
  }
  std::string target = stem(source) + ".o";
  std::string file = stem(source) + ".d";
  if (const std::string dir = whole.value(Option::OutputDir); !dir.empty()) file = join({dir, file}, "/");
  if (whole.has(Option::Output)) {
    target = whole.value(Option::Output);
    file = with_extension(target, ".d");
  }
  Strings flags;
  if (!has_option({"-MF", "-dependency-output"})) append(flags, {"-MF", file});
  if (!has_option({"-MT", "-dependency-target-name"})) append(flags, {"-MT", target});
  return flags;
}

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
    case Phase::Configure:
    case Phase::Preprocess: return {};
    case Phase::Compile:
    case Phase::DeviceOutput: break;
  }
  const std::string type = default_extension(invocation);
  Strings outputs = invocation.sources();
  for (std::string& path : outputs) path = prefix + stem(path) + type;
  return outputs;
}

bool writes_to_standard_output(const Invocation& invocation) {
  return all(outputs_of(invocation), [](const std::string& path) {
    return is_one_of(path, {"-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"});
  });
}

bool names_pipe(const Invocation& invocation) {
  return any(split(join(flat_argv(invocation), "\n"), "\n=,"), [](const std::string& word) {
    boost::system::error_code ignored;
    return fs::status(word.substr(word.starts_with("-T") ? 2 : 0), ignored).type() == fs::fifo_file;
  });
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
  return without_outputs(as_compile(invocation, source));
}

Invocation compile_step_into(const Invocation& invocation, const std::string& source, const std::string& object) {
  Strings added = dependency_names(invocation, source);
  append(added, {"-o", object});
  return rewrite(as_compile(invocation, source), {Option::Output}, added);
}

Invocation with_phase(const Invocation& compile, Strings phase) {
  if (const Argument* last = compile.last(Option::Gencode); last != nullptr && !compile.has(Option::Arch)) {
    phase.push_back("-arch=" + std::string(before(after(last->value, "arch="), ",")));
  }
  return rewrite(compile,
                 {Option::Compile, Option::DeviceCompile, Option::WholeCompile, Option::Rdc, Option::Lto,
                  Option::Gencode, Option::Code},
                 phase);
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

}  // namespace nvcc_shim
