// The files of a real link.
#pragma once

#include <memory>

#include "link/plan/analysis.h"

namespace nvcc_shim {

class LiveLinkFacts final : public LinkFacts {
 public:
  LiveLinkFacts(Workspace& workspace, const Invocation& command) : workspace_(workspace), command_(command) {}

  LinkAnalysis& analysis();
  void forget();

  Strings inputs_of_32_bits() override;
  bool has_repaired_objects() override { return analysis().inputs().has_repaired_objects(); }
  bool has_symbol_with(std::string_view text) override;
  std::optional<Strings> flags_of(const ObjectId& object) override;
  Strings undefined_symbols(std::string_view prefix) override;
  const std::vector<HostFile>& host_files() override;
  std::optional<DeviceSymbols> relocatable_symbols_of(const ObjectId& object) override;
  Strings ptx_of(const ObjectId& object) override;
  Symbols variables_in_archives() override;
  std::optional<std::pair<std::string, int>> object_of_other_release(int major) override;
  std::string installed_library_with(const std::string& symbol) override;
  const DeviceLinkPlan& device_link_plan() override { return analysis().device_link_plan(); }

 private:
  Workspace& workspace_;
  const Invocation& command_;
  std::unique_ptr<LinkAnalysis> analysis_;
  std::optional<std::vector<HostFile>> host_files_;
  std::map<std::string, bool> searches_;
};

}  // namespace nvcc_shim
