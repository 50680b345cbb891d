// A parsed command line of nvcc, or of a tool that the shim stands in front of.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "nvcc_shim/types.h"

namespace nvcc_shim {

enum class Tool { Nvcc, Ptxas, Linker, HostCompiler, CMake };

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
  OutputDir,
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

/// Who wrote an argument, and where.
struct Origin {
  enum class Kind { CommandLine, OptionsFile, Environment, Shim };

  Kind kind = Kind::CommandLine;
  std::string name;  // of the option file or the variable

  bool operator==(const Origin&) const = default;
};

/// What a compiler does with an input. `Unknown` is also the value of an option that the shim's table lacks.
enum class FileKind { Unknown, CudaSource, HostSource, Linkable };

struct Argument {
  Option option = Option::Other;
  Strings argv;  // exactly as written
  std::string value;
  Strings items;  // the value as the tool splits and unescapes it
  Origin origin;
  FileKind file = FileKind::Unknown;

  [[nodiscard]] bool is_source() const { return file == FileKind::CudaSource || file == FileKind::HostSource; }
};

enum class Phase { Query, Configure, Preprocess, DeviceOutput, Compile, DeviceLink, Library, Link };

struct Invocation {
  Tool tool = Tool::Nvcc;
  std::string program;
  /// In the order that the tool reads them, with option files and environment flags in place.
  std::vector<Argument> arguments;
  /// Set once the arguments no longer stand for the original command line.
  bool edited = false;

  /// Null if the command lacks the option.
  [[nodiscard]] const Argument* last(Option option) const;
  [[nodiscard]] bool has(Option option) const { return last(option) != nullptr; }
  /// Whether an element of argv is exactly this.
  [[nodiscard]] bool has_flag(std::string_view arg) const;
  /// The value that counts, which is the last.
  [[nodiscard]] std::string value(Option option) const;
  /// The items of all uses of a list option.
  [[nodiscard]] Strings items(Option option) const;
  /// The positions of these options in `arguments`.
  [[nodiscard]] std::vector<size_t> find(std::initializer_list<Option> options) const;

  /// Of several phases, nvcc stops at the earliest.
  [[nodiscard]] Phase phase() const;
  [[nodiscard]] Strings sources() const;
  [[nodiscard]] Strings cuda_sources() const;

  /// A link that the shim can repair. A host compiler's link is seen later, at the linker.
  [[nodiscard]] bool links() const;
  /// That, or a device link.
  [[nodiscard]] bool reads_objects() const { return links() || phase() == Phase::DeviceLink; }

  /// Whether this is really several commands: more than one compile, or a compile and what follows it.
  [[nodiscard]] bool has_several_steps() const;
  [[nodiscard]] bool is_relocatable() const;
};

}  // namespace nvcc_shim
