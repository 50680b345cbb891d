// Warp functions without a lane mask, which do not exist from sm_70 on.
#include <fmt/core.h>

#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr int kRemovedFrom = 70;

constexpr Cause kNoMask{
    .id = "warp-function-without-mask",
    .summary = "a warp function without a lane mask was deprecated in CUDA 9 and removed for sm_70 and later",
    .patterns = {"identifier '{}' is undefined", "instruction '{}' without '.sync' is not supported"},
    .sample = "a.cu(1): error: identifier \"__shfl_down\" is undefined",
    .fix = {"call its _sync successor with the mask of the lanes that take part; 0xffffffff if the whole warp does"},
    .accepts =
        [](const Match& match) {
          return is_about(match, kOldWarpFunctions) || is_one_of(match.subject(), {"shfl", "vote"});
        },
    .holds = [](const LogContext& context) { return !targets_gpu_before_kepler(context); },
    .describe =
        [](const Strings& captures) {
          const std::string& name = captures[0];

          return fmt::format("{} (now {}{}", name, name, name.starts_with("__") ? "_sync)" : ".sync)");
        }};

constexpr const char* kHeader = "pre_volta/nvcc_shim_warp_sync.h";

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  const auto matches = failure.matches(kNoMask);
  if (matches.empty()) return {};
  Finding finding = finding_from(kNoMask, matches);
  blame_retargeting(finding, invocation, facts, kRemovedFrom);
  if (invocation.tool == Tool::Nvcc && !preincludes(invocation, kHeader)) {
    finding.repair = for_this_source(invocation, {.preincludes = {kHeader}});
    finding.repair->confidence = Confidence::Guess;
    finding.repair->description = "call the _sync functions with __activemask(), which is a guess at the mask";
  }
  return {finding};
}

}  // namespace

Policy warp_sync_policy() {
  return {
      .name = "warp-sync",
      .default_mode = Mode::Warn,
      .guesses_in_fix_mode = true,
      .trigger = "Code for sm_70 or later calls __shfl, __shfl_up, __shfl_down, __shfl_xor, __ballot, __any or __all.",
      .action =
          "With `fix` or `guess`, calls the _sync successors over the active lanes. That mask is a guess: it is wrong "
          "where lanes "
          "that must take part have diverged.",
      .example = {"nvcc -c a.cu", &kNoMask,
                  "call the _sync functions with __activemask(), which is a guess at the mask"},
      .causes = {&kNoMask},
      .recover = recover};
}

}  // namespace nvcc_shim
