// A parsed command line of nvcc, or of a tool that the shim stands in front of.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "nvcc_shim/text.h"

namespace nvcc_shim {

enum class Tool { Nvcc, Ptxas, Linker, HostCompiler };

/// One id for all spellings of an option. Options that the shim never looks at are `Other`.
enum class Option {
  Input,
  Unknown,
  Other,
  // Phases
  Query,
  Preprocess,
  Dependencies,
  Ptx,
  Cubin,
  Fatbin,
  Compile,
  DeviceCompile,
  WholeCompile,
  DeviceLink,
  Lib,
  Link,
  Run,
  // Files
  OptionsFile,
  Output,
  OutputFolder,
  SideOutput,  // makes the tool write something besides its output
  IncludePath,
  Preinclude,
  Library,
  LibraryPath,
  // Device code
  Arch,
  Code,
  Gencode,
  Rdc,
  ExtensibleWholeProgram,
  Lto,
  DeviceDebug,
  NoDeviceLink,
  Cudadevrt,
  DeviceLinkSetting,  // must be repeated when the device link is made a step of its own
  // Host code
  HostCompiler,
  CompilerOptions,
  LinkerOptions,
  Language,
  Standard,
  Optimize,
  Machine,
  Werror,
  Shared,
  PartialLink,
  // Driver
  Dryrun,
  Verbose,
  RunArguments,
};

enum class Origin { CommandLine, OptionsFile, Environment };

/// What a compiler does with an input. `Unknown` is also the value of an option that the shim's table lacks.
enum class FileKind { Unknown, CudaSource, HostSource, Linkable };

struct Argument {
  Option option = Option::Other;
  Words words;  // exactly as written
  std::string value;
  Words items;  // the value as the tool splits and unescapes it
  Origin origin = Origin::CommandLine;
  FileKind file = FileKind::Unknown;

  [[nodiscard]] bool is_source() const { return file == FileKind::CudaSource || file == FileKind::HostSource; }
};

enum class Phase { Query, Preprocess, DeviceOutput, Compile, DeviceLink, Library, Link };

struct Invocation {
  Tool tool = Tool::Nvcc;
  std::string program;
  /// In the order that the tool reads them, with option files and environment flags in place.
  std::vector<Argument> arguments;
  /// Set once the arguments no longer stand for the original command line.
  bool edited = false;

  [[nodiscard]] const Argument* last(Option option) const {
    for (auto argument = arguments.rbegin(); argument != arguments.rend(); ++argument) {
      if (argument->option == option) return &*argument;
    }
    return nullptr;
  }

  [[nodiscard]] bool has(Option option) const { return last(option) != nullptr; }

  [[nodiscard]] bool has_word(std::string_view word) const {
    return any(arguments, [&](const Argument& argument) { return nvcc_shim::has(argument.words, word); });
  }

  [[nodiscard]] std::string value(Option option) const {
    const Argument* argument = last(option);
    return argument == nullptr ? "" : argument->value;
  }

  [[nodiscard]] Words items(Option option) const {
    Words found;
    for (const size_t index : find({option})) append(found, arguments[index].items);
    return found;
  }

  [[nodiscard]] std::vector<size_t> find(std::initializer_list<Option> options) const {
    std::vector<size_t> indices;
    for (size_t index = 0; index < arguments.size(); ++index) {
      if (nvcc_shim::has(options, arguments[index].option)) indices.push_back(index);
    }
    return indices;
  }

  /// Of several phases, nvcc stops at the earliest.
  [[nodiscard]] Phase phase() const {
    if (has(Option::Query)) return Phase::Query;
    if (tool == Tool::Ptxas) return Phase::DeviceOutput;
    if (has(Option::Preprocess) || has(Option::Dependencies)) return Phase::Preprocess;
    if (has(Option::DeviceLink) && !compiles_only()) return Phase::DeviceLink;
    if (has(Option::Ptx) || has(Option::Cubin) || has(Option::Fatbin)) return Phase::DeviceOutput;
    if (compiles_only()) return Phase::Compile;
    return has(Option::Lib) ? Phase::Library : Phase::Link;
  }

  [[nodiscard]] Words sources() const { return files_of({FileKind::CudaSource, FileKind::HostSource}); }
  [[nodiscard]] Words cuda_sources() const { return files_of({FileKind::CudaSource}); }

  /// A link that the shim can mend. A host compiler's link is seen later, at the linker.
  [[nodiscard]] bool links() const {
    return tool != Tool::HostCompiler && phase() == Phase::Link && !has(Option::PartialLink) && !has(Option::Dryrun);
  }

  /// Whether this is really several commands: more than one compile, or a compile and what follows it.
  [[nodiscard]] bool has_several_steps() const {
    if (tool != Tool::Nvcc || has(Option::Dryrun)) return false;
    if (phase() == Phase::Compile) return sources().size() > 1 && !has(Option::Output);
    return (phase() == Phase::Link || phase() == Phase::Library) && !sources().empty();
  }

  [[nodiscard]] bool is_relocatable() const {
    return has(Option::DeviceCompile) || has(Option::Lto) || value(Option::Rdc) == "true";
  }

 private:
  [[nodiscard]] bool compiles_only() const {
    return has(Option::Compile) || has(Option::DeviceCompile) || has(Option::WholeCompile);
  }

  [[nodiscard]] Words files_of(std::initializer_list<FileKind> kinds) const {
    Words paths;
    for (const Argument& argument : arguments) {
      if (nvcc_shim::has(kinds, argument.file)) paths.push_back(argument.value);
    }
    return paths;
  }
};

}  // namespace nvcc_shim
