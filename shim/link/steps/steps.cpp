#include "link/steps/steps.h"

#include "cmdline/derive.h"
#include "link/steps/relink.h"
#include "link/steps/sealer.h"
#include "link/steps/stubs.h"
#include "support/depfile.h"

namespace nvcc_shim {
namespace {

struct StepRunner {
  Workspace& workspace;
  LinkAnalysis& analysis;
  const Invocation& command = analysis.inputs().link();

  StepResult operator()(const UseTwins& step) const { return {use_twins(workspace, analysis, step)}; }
  StepResult operator()(const DeviceLink& step) const { return {add_device_link(workspace, analysis, step)}; }
  StepResult operator()(const RegisterEarly& step) const {
    return {register_early(workspace, analysis.inputs(), step)};
  }
  StepResult operator()(const Rebuild& step) const { return {use_rebuilt(workspace, analysis.inputs(), step)}; }
  StepResult operator()(const Bind& step) const { return {add_bindings(workspace, command, step)}; }

  StepResult operator()(const Seal& /*step*/) const {
    if (!seal(workspace, command, outputs_of(command).at(0))) throw RepairFailed("the object cannot be sealed");
    return {};
  }

  StepResult operator()(const Placeholder& /*step*/) const {
    write_placeholder(workspace, outputs_of(command).at(0));
    return {.wrote_output = true};
  }
};

}  // namespace

StepResult carry_out(Workspace& workspace, LinkAnalysis& analysis, const LinkStep& step) {
  return std::visit(StepRunner{workspace, analysis}, step);
}

void restore_link_depfile(Workspace& workspace, const Invocation& requested) {
  const std::string path = requested.value(Option::SideOutput);
  const auto text = requested.tool == Tool::Linker && is_file(path) ? read_file(path) : std::nullopt;
  if (!text) return;
  Strings files = parse_depfile(*text);
  std::erase_if(files, [&](const std::string& file) { return workspace.scratch.holds(file); });
  const LinkLine line = read_link_line(requested);
  for (const LinkInput& input : line.inputs) {
    if (is_file(input.path)) add_once(files, input.path);
  }
  replace_file(path, render_depfile(outputs_of(requested).at(0), files));
}

}  // namespace nvcc_shim
