#include "link/plan/analysis.h"

namespace nvcc_shim {

LinkAnalysis::LinkAnalysis(Workspace& workspace, const Invocation& link)
    : workspace_(workspace), inputs_(workspace, link), twins_(workspace, inputs_) {}

TwinPlan LinkAnalysis::try_twins(bool link_failed) {
  if (!silent_) silent_ = find_silent_needs(twins_);
  return plan_twins(twins_, *silent_, link_failed);
}

const DeviceLinkPlan& LinkAnalysis::device_link_plan() {
  if (!device_link_) device_link_ = plan_device_link(workspace_, twins_);
  return *device_link_;
}

const Toolkit& LinkAnalysis::toolkit() {
  if (inputs_.link().tool == Tool::Nvcc) return workspace_.toolkits.describe(inputs_.link().program);
  std::string named;
  for (const std::string& dir : library_dirs(inputs_.link())) {
    for (const char* up : {"/../bin/nvcc", "/../../../bin/nvcc"}) {
      const bool holds_runtime = status_of(dir + "/libcudart.so") || status_of(dir + "/libcudart_static.a");
      if (named.empty() && holds_runtime && is_executable(dir + up)) named = absolute_path(dir + up).string();
    }
  }
  for (UnitIndex unit = 0; unit < twins_.size(); ++unit) {
    const auto& recipe = twins_.lookup(unit).recipe;
    if (recipe && is_executable(recipe->nvcc)) return workspace_.toolkits.describe(recipe->nvcc);
  }
  return workspace_.find_toolkit(named);
}

}  // namespace nvcc_shim
