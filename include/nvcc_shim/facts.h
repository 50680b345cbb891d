// Everything that a policy may know about the world. Answers are worked out when first asked for.
#pragma once

#include <string>
#include <vector>

#include "nvcc_shim/arch.h"
#include "nvcc_shim/cause.h"
#include "nvcc_shim/invocation.h"
#include "nvcc_shim/link_facts.h"

namespace nvcc_shim {

struct Toolkit {
  std::string nvcc;
  std::string root;
  int major = 0;  // 0 if nvcc would not say
  int minor = 0;
  std::vector<int> gpus;  // ascending
  int default_gpu = 0;
  Strings include_dirs;
  Strings library_dirs;  // the stubs last
  bool links_with_lto = false;

  [[nodiscard]] std::string version() const { return std::to_string(major) + "." + std::to_string(minor); }
};

struct SourceFile {
  std::string path;
  std::string text;
};

class Facts {
 public:
  virtual ~Facts() = default;

  // The machine
  virtual const Toolkit& toolkit() = 0;
  virtual std::vector<int> local_gpus() = 0;
  /// The user's choice of what replaces a removed architecture.
  virtual std::string target_setting() = 0;
  virtual bool exists(const std::string& path) = 0;
  virtual bool is_runnable(const std::string& program) = 0;
  /// The symbols that a library file defines.
  virtual Symbols exports_of(const std::string& library) = 0;
  virtual bool is_in_c_library(const std::string& symbol) = 0;
  virtual bool host_compiler_accepts(const Strings& flags) = 0;
  /// Every spelling of nvcc's options.
  virtual Strings option_names() = 0;

  // The command
  /// The command as the build gave it, before any repair.
  virtual const Invocation& requested() = 0;
  /// Whether the shim turned this compile into a relocatable one.
  virtual bool was_relocated() = 0;
  /// Whether this is a step of a command that the shim took apart, and the shim links its output next.
  virtual bool is_inner_step() = 0;
  /// Whether the shim is sure to see the host link of this build.
  virtual bool sees_host_link() = 0;
  virtual bool was_repaired_before(const Cause& cause) = 0;
  /// The CUDA sources and the project's own headers that they seem to include.
  virtual const std::vector<SourceFile>& sources() = 0;

  // What the command has just built
  /// One entry for each source file's device code in the output.
  virtual const std::vector<DeviceSymbols>& built_code() = 0;
  /// Whether the source, or a header of the project that was really read, may hold this text.
  virtual bool compiled_text_mentions(std::string_view text) = 0;

  // The files of a link
  virtual Strings inputs_of_32_bits() = 0;
  virtual bool links_repaired_objects() = 0;
  /// The symbols with this prefix that an object of the link uses and no file defines. Far cheaper than `host_files`.
  virtual Strings undefined_symbols(std::string_view prefix) = 0;
  virtual const std::vector<HostFile>& host_files() = 0;
  /// Before a link has failed, the plan holds only what its failure would not reveal, or what is sure to fail.
  virtual const TwinPlan& twin_plan(bool link_failed) = 0;
  virtual const DeviceLinkPlan& device_link_plan() = 0;
};

}  // namespace nvcc_shim
