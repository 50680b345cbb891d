// The facts of a real job.
#pragma once

#include <memory>

#include "engine/job.h"
#include "link/plan/analysis.h"

namespace nvcc_shim {

class LiveFacts final : public Facts {
 public:
  LiveFacts(Workspace& workspace, Job& job) : workspace_(workspace), job_(job) {}

  void forget_link();
  void forget_output() { built_code_.reset(); }
  LinkAnalysis& analysis();

  const Toolkit& toolkit() override;
  std::vector<int> local_gpus() override { return workspace_.toolkits.local_gpus(toolkit()); }
  std::string target_setting() override { return workspace_.settings.text("target"); }
  bool exists(const std::string& path) override { return status_of(path).has_value(); }
  bool is_runnable(const std::string& program) override;
  Symbols exports_of(const std::string& library) override;
  bool is_in_c_library(const std::string& symbol) override;
  bool host_compiler_accepts(const Strings& flags) override;
  Strings option_names() override;

  const Invocation& requested() override { return job_.requested; }
  bool was_relocated() override { return job_.is_relocated; }
  bool is_inner_step() override { return job_.is_inner_step; }
  bool sees_host_link() override { return workspace_.sees_host_link(); }
  bool was_repaired_before(const Cause& cause) override;
  const std::vector<SourceFile>& sources() override;

  const std::vector<DeviceSymbols>& built_code() override;
  bool compiled_text_mentions(std::string_view text) override;

  Strings inputs_of_32_bits() override;
  bool links_repaired_objects() override { return analysis().inputs().has_repaired_objects(); }
  Strings undefined_symbols(std::string_view prefix) override;
  const std::vector<HostFile>& host_files() override;
  const TwinPlan& twin_plan(bool link_failed) override { return analysis().plan_twins(link_failed).plan; }
  const DeviceLinkPlan& device_link_plan() override { return analysis().device_link().plan; }

 private:
  Workspace& workspace_;
  Job& job_;
  std::unique_ptr<LinkAnalysis> analysis_;
  std::optional<std::vector<HostFile>> host_files_;
  std::optional<std::vector<SourceFile>> sources_;
  std::optional<std::vector<DeviceSymbols>> built_code_;
};

}  // namespace nvcc_shim
