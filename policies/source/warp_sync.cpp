// Warp functions without a lane mask, which do not exist from sm_70 on.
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

// Macros for the shuffles would collide with the half-precision headers, so those are templates.
constexpr std::string_view kHeader =
    R"(// Supplied by nvcc-shim: warp functions without a mask, over the lanes that are active.
#pragma once
#if defined(__CUDACC__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#include <cuda_runtime.h>
#include <fmt/core.h>
#define NVCC_SHIM_SHUFFLE(name, Lane)                                             \
  template <class T>                                                              \
  static __device__ __forceinline__ T name(T value, Lane lane, int width = 32) {  \
    return name##_sync(__activemask(), value, lane, width);                       \
  }
NVCC_SHIM_SHUFFLE(__shfl, int)
NVCC_SHIM_SHUFFLE(__shfl_up, unsigned)
NVCC_SHIM_SHUFFLE(__shfl_down, unsigned)
NVCC_SHIM_SHUFFLE(__shfl_xor, int)
#undef NVCC_SHIM_SHUFFLE
#define __ballot(predicate) __ballot_sync(__activemask(), predicate)
#define __any(predicate) __any_sync(__activemask(), predicate)
#define __all(predicate) __all_sync(__activemask(), predicate)
#endif
)";
constexpr std::string_view kHeaderName = "nvcc_shim_warp_sync.h";

Findings recover(const Invocation& invocation, Facts& facts, const Diagnostics& failure) {
  const auto matches = failure.matches(kNoMask);
  if (matches.empty()) return {};
  Finding finding = finding_from(kNoMask, matches, Verdict::Explain);
  blame_retargeting(finding, invocation, facts, kRemovedFrom);
  if (invocation.tool == Tool::Nvcc && !preincludes(invocation, kHeaderName)) {
    finding.verdict = Verdict::Repair;
    finding.repair = "call the _sync functions with __activemask(), which is a guess at the mask";
    finding.edits = {edit::Preinclude{std::string(kHeaderName), std::string(kHeader)}};
  }
  return {finding};
}

}  // namespace

Policy warp_sync_policy() {
  return {
      .name = "warp-sync",
      .default_mode = Mode::Warn,
      .trigger = "Code for sm_70 or later calls __shfl, __shfl_up, __shfl_down, __shfl_xor, __ballot, __any or __all.",
      .action =
          "With `fix`, calls the _sync successors over the active lanes. That mask is a guess: it is wrong where lanes "
          "that must take part have diverged.",
      .causes = {&kNoMask},
      .recover = recover};
}

}  // namespace nvcc_shim
