// Facts that a test sets by hand.
#pragma once

#include <map>

#include "nvcc_shim/facts.h"

namespace nvcc_shim {

struct FakeFacts final : Facts {
  Toolkit cuda{
      "/cuda/bin/nvcc", "/cuda", 13, 0, {75, 80, 86, 90, 100}, 75, {"/cuda/include"}, {"/cuda/lib", "/cuda/lib/stubs"}};
  std::vector<int> gpus;
  std::string target = "auto";
  std::map<std::string, Symbols> files = {{"/cuda/bin/nvcc", {}}};
  Invocation original;
  bool relocated = false;
  bool hooked = false;
  bool repaired_objects = false;
  bool mentions_anything = false;
  std::vector<SourceFile> source_files;
  std::vector<DeviceSymbols> code;
  std::vector<HostFile> host;
  Strings narrow;
  Strings undefined;
  TwinPlan twins;
  DeviceLinkPlan link;

  const Toolkit& toolkit() override { return cuda; }
  std::vector<int> local_gpus() override { return gpus; }
  std::string target_setting() override { return target; }
  bool exists(const std::string& path) override { return files.contains(path); }
  bool is_runnable(const std::string& program) override { return files.contains(program); }
  Symbols exports_of(const std::string& library) override { return files[library]; }
  bool is_in_c_library(const std::string& symbol) override { return symbol == "log"; }
  bool host_compiler_accepts(const Strings& flags) override { return !flags[0].starts_with("-fmad"); }
  Strings option_names() override { return {"-fmad", "-ftz", "-arch"}; }
  const Invocation& requested() override { return original; }
  bool was_relocated() override { return relocated; }
  bool is_inner_step() override { return false; }
  bool sees_host_link() override { return hooked; }
  bool was_repaired_before(const Cause& /*cause*/) override { return false; }
  const std::vector<SourceFile>& sources() override { return source_files; }
  const std::vector<DeviceSymbols>& built_code() override { return code; }
  bool compiled_text_mentions(std::string_view /*text*/) override { return mentions_anything; }
  Strings inputs_of_32_bits() override { return narrow; }
  bool links_repaired_objects() override { return repaired_objects; }
  Strings undefined_symbols(std::string_view /*prefix*/) override { return undefined; }
  const std::vector<HostFile>& host_files() override { return host; }
  const TwinPlan& twin_plan(bool /*link_failed*/) override { return twins; }
  const DeviceLinkPlan& device_link_plan() override { return link; }
};

}  // namespace nvcc_shim
