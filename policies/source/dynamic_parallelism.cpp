// What kernels that launch kernels could do before CUDA 12: wait for their children, to a depth that the host set.
#include "base/tokenizer.h"
#include "policies/source/supply.h"
#include "policies/source/synchronize_proof.h"

namespace nvcc_shim {
namespace {

constexpr int kFirstWithoutWaits = 90;  // older GPUs could still wait for a child, in CUDA 12 with a macro

constexpr Cause kDeviceSynchronize{
    .id = "device-side-synchronize",
    .summary = "cudaDeviceSynchronize in device code was deprecated in CUDA 11.6 and removed in 12.0",
    .patterns = {"calling a __host__ function('cudadevicesynchronize",
                 "identifier 'cudadevicesynchronize' is undefined in device code"},
    .sample = "a.cu(1): error: identifier \"cudaDeviceSynchronize\" is undefined in device code",
    .fix = {
        "move the work that waits for the child into a kernel of its own, and launch that into cudaStreamTailLaunch"}};

constexpr Cause kSyncDepth{.id = "sync-depth-limit",
                           .summary = "cudaLimitDevRuntimeSyncDepth fails on sm_90 and later, when the program runs",
                           .fix = {"remove the call, as dynamic parallelism no longer has such a depth"}};

constexpr const char* kDropped = "dropped_synchronize";
constexpr const char* kWaiting = "waiting_synchronize";
constexpr const char* kDepth = "sync_depth";

constexpr const char* kPendingLaunches =
    "at most 2048 launches from device code can be pending, and later ones fail; cudaDeviceSetLimit with "
    "cudaLimitDevRuntimePendingLaunchCount allows more";

// The call is dropped first, and `audit` takes that back unless the PTX proves it right. To wait is a guess, since
// nothing promises that a child starts while its parent runs.
Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  const std::vector<Match> matches = failure.matches(kDeviceSynchronize);
  if (matches.empty()) return {};
  Finding dropped = finding_from(kDeviceSynchronize, matches);
  if (facts.machine.toolkit().major < 13) blame_retargeting(dropped, invocation, facts, kFirstWithoutWaits);
  if (is_supplied(invocation, kDropped) || is_supplied(invocation, kWaiting)) return {dropped};
  dropped.remarks.emplace_back(kPendingLaunches);

  Finding waiting = dropped;
  if (!repair_by_supplying(waiting, invocation, {kWaiting},
                           "wait for the children, and trap after 10 s, as when waiting parents fill the GPU")) {
    return {dropped};
  }
  waiting.repair->confidence = Confidence::Guess;
  repair_by_supplying(dropped, invocation, {kDropped}, "drop it, as the PTX shows that nothing depends on it");
  dropped.otherwise = {waiting};
  return {dropped};
}

Findings audit(const Invocation& invocation, const Facts& facts, const Diagnostics& /*output*/) {
  if (!is_supplied(invocation, kDropped)) return {};
  const Strings modules = facts.trials.compile_to_ptx();
  std::string reason = modules.empty() ? "the source gives no PTX" : "";
  for (const std::string& module : modules) {
    if (reason.empty()) reason = find_dependence_on_synchronize(module);
  }
  if (reason.empty()) return {};
  return {{.cause = &kDeviceSynchronize, .verdict = Verdict::Withdraw, .evidence = "it cannot be dropped: " + reason}};
}

bool sets_depth(std::string_view preprocessed) {
  const std::vector<Token> tokens = tokenize(preprocessed);
  for (size_t index = 2; index < tokens.size(); ++index) {
    if (tokens[index].text == "cudaLimitDevRuntimeSyncDepth" && tokens[index - 2].text.ends_with("etLimit")) {
      return true;
    }
  }
  return false;
}

/// A build that works is left alone: one for older GPUs, or one that looks at the GPU or the error first.
bool is_sure_to_fail(const Invocation& invocation, const Facts& facts) {
  if (sources_mention(facts, {"cudaErrorUnsupportedLimit", "major", "Major"})) return false;
  const auto is_new = [](int gpu) { return gpu >= kFirstWithoutWaits; };
  const Archs codes = codes_of(named_targets(invocation));
  if (!codes.empty() && all(codes, [&](const Arch& code) { return is_new(code.number); })) return true;
  return any(facts.machine.local_gpus(), is_new);
}

Findings review(const Invocation& invocation, const Facts& facts) {
  if (invocation.sources().empty() || is_supplied(invocation, kDepth)) return {};
  if (invocation.phase() == Phase::Preprocess || invocation.phase() == Phase::DeviceOutput) return {};
  const SourceFile* source = first_where(facts.command.sources(), [](const SourceFile& file) {
    return contains(file.text, "cudaLimitDevRuntimeSyncDepth");
  });
  if (source == nullptr || facts.machine.toolkit().major < 12) return {};
  const bool is_repaired = !facts.command.applied().empty() ||
                           codes_of(named_targets(invocation)) != codes_of(named_targets(facts.command.as_given()));
  if (!is_repaired && !is_sure_to_fail(invocation, facts)) return {};
  if (!sets_depth(facts.trials.preprocess({}))) return {};

  Finding finding = finding_from(kSyncDepth, {});
  finding.location = {source->path};
  finding.remarks = {kPendingLaunches};
  repair_by_supplying(finding, invocation, {kDepth}, "let the call succeed");
  // No failure would tell that a host source has reached the runtime past the wrapper.
  auto& change = std::get<CommandChange>(finding.repair.value().action);
  if (invocation.cuda_sources().empty() && !contains(facts.trials.preprocess(change), "nvccShimDeviceSetLimit")) {
    change.preincludes = {"wrappers/cuda_runtime_api.h"};
  }
  return {finding};
}

}  // namespace

Policy dynamic_parallelism_policy() {
  return {.name = "dynamic-parallelism",
          .was_part_of = "removed-features",
          .trigger = "Device code calls cudaDeviceSynchronize, or the host sets cudaLimitDevRuntimeSyncDepth.",
          .action =
              "Drops a synchronize that is followed only by further launches and barriers. With `guess`, any other "
              "waits for a bounded time. Lets the depth be set. Differences: the children of a block run one after "
              "another; and a synchronize traps after a launch that was beyond the limit on pending ones.",
          .example = {"nvcc -rdc=true -c a.cu", &kDeviceSynchronize,
                      "drop it, as the PTX shows that nothing depends on it"},
          .causes = {&kDeviceSynchronize, &kSyncDepth},
          .review = review,
          .recover = recover,
          .audit = audit};
}

}  // namespace nvcc_shim
