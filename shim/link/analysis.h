// What a link needs: twins, a device link, or neither.
#pragma once

#include "link/silent_needs.h"
#include "link/twins.h"

namespace nvcc_shim {

class LinkAnalysis {
 public:
  LinkAnalysis(Workspace& workspace, const Invocation& link);
  LinkAnalysis(const LinkAnalysis&) = delete;
  LinkAnalysis& operator=(const LinkAnalysis&) = delete;

  [[nodiscard]] const Survey& survey() const { return survey_; }
  [[nodiscard]] bool has_repaired_objects() const;

  const TwinPlan& twin_plan(bool link_failed);
  /// The twins of the last plan, by the index of the file that each replaces.
  [[nodiscard]] const std::map<size_t, std::string_view>& twin_objects() const { return twin_objects_; }

  const DeviceLinkPlan& device_link_plan();
  /// The files that the plan links, and those that it drops.
  [[nodiscard]] const std::vector<size_t>& files_to_link() const { return files_to_link_; }
  [[nodiscard]] const std::vector<size_t>& files_to_drop() const { return files_to_drop_; }

  /// The toolkit of the link: nvcc's own, else the one that compiled its objects, else the one whose libraries it
  /// names.
  const Toolkit& toolkit();

 private:
  enum class Search { NoTwins, Needed, Thorough };

  Closure close(const std::vector<SilentNeed>& silent_needs, Search search);
  void plan_twins(const Closure& closure, const std::vector<SilentNeed>& silent_needs);
  [[nodiscard]] bool nothing_checks_calls() const;
  void plan_archs(DeviceLinkPlan& plan);

  Workspace& workspace_;
  Survey survey_;
  Twins twins_;
  std::vector<bool> linked_;
  std::optional<SilentNeeds> silent_;
  TwinPlan twin_plan_;
  std::map<size_t, std::string_view> twin_objects_;
  std::optional<DeviceLinkPlan> device_link_plan_;
  std::vector<size_t> files_to_link_;
  std::vector<size_t> files_to_drop_;
};

}  // namespace nvcc_shim
