// What is known of one link, each part worked out when first asked for.
#pragma once

#include "link/plan/device_link_planner.h"
#include "link/plan/twin_planner.h"

namespace nvcc_shim {

class LinkAnalysis {
 public:
  LinkAnalysis(Workspace& workspace, const Invocation& link);
  LinkAnalysis(const LinkAnalysis&) = delete;
  LinkAnalysis& operator=(const LinkAnalysis&) = delete;

  [[nodiscard]] LinkInputs& inputs() { return inputs_; }

  Twins& twins() { return twins_; }

  /// May compile twins.
  TwinPlan try_twins(bool link_failed);
  const DeviceLinkPlan& device_link_plan();

  /// nvcc's own, else the one that compiled the link's objects, else the one whose libraries it names.
  const Toolkit& toolkit();

 private:
  Workspace& workspace_;
  LinkInputs inputs_;
  Twins twins_;
  std::optional<SilentNeeds> silent_;
  std::optional<DeviceLinkPlan> device_link_;
};

}  // namespace nvcc_shim
