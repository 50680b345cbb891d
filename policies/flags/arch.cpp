// Architectures that this toolkit does not offer.
#include <fmt/core.h>

#include <array>

#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr Cause kUnsupported{
    .id = "unsupported-architecture",
    .summary = "the toolkit does not offer this GPU architecture",
    .patterns =
        {
            "unsupported gpu architecture '{}'",
            "value '{}' is not defined for option 'gpu-",
            "unknown arch name '{}'",
        },
    .sample = "nvcc fatal   : Unsupported gpu architecture 'sm_35'",
    .fix = {
        "name an architecture from `nvcc --list-gpu-code` in -arch or -gencode, and keep PTX for newer GPUs",
        "set CMAKE_CUDA_ARCHITECTURES to architectures from `nvcc --list-gpu-code`, such as 75",
        "Properties > CUDA C/C++ > Device > Code Generation: one from `nvcc --list-gpu-code`, such as compute_75,sm_75",
        "Properties > Build > Settings > CUDA: tick only architectures from `nvcc --list-gpu-code`"}};

// These two show only in logs, since no toolkit that runs today offers such old targets.

constexpr Cause kWarpFunctionTooNew{
    .id = "warp-function-needs-newer-gpu",
    .summary = "the target architecture is too old for a warp function",
    .patterns = {"identifier '{}' is undefined"},
    .sample =
        "$ nvcc -arch=sm_13 -c a.cu\n"
        "a.cu(9): error: identifier \"__ballot\" is undefined",
    .fix =
        {"__ballot needs compute capability 2.0 (-arch=sm_20) and __shfl 3.0 (-arch=sm_30); no flag helps an older GPU",
         "__ballot needs compute capability 2.0 and __shfl 3.0: add -arch=sm_30 to CUDA_NVCC_FLAGS; no flag helps an "
         "older GPU",
         "__ballot needs compute capability 2.0 and __shfl 3.0: set Properties > CUDA C/C++ > Device > Code Generation "
         "to compute_30,sm_30 and remove older entries; no flag helps an older GPU",
         "__ballot needs compute capability 2.0 and __shfl 3.0: tick only those under Properties > Build > Settings > "
         "CUDA; no flag helps an older GPU"},
    .accepts = [](const Match& match) { return is_about(match, kOldWarpFunctions); },
    .holds = targets_gpu_before_kepler};

constexpr Cause kLaunchTooNew{
    .id = "device-launch-needs-newer-gpu",
    .summary = "the target architecture is too old for a kernel launch from device code",
    .patterns = {"only allowed on the compute_35 architecture or above"},
    .sample =
        "a.cu(4): error: calling a __global__ function(\"child\") from a __global__ function(\"parent\") is only "
        "allowed on the compute_35 architecture or above",
    .fix = {
        "this needs compute capability 3.5: use -arch=sm_35 -rdc=true -lcudadevrt; no flag helps an older GPU",
        "this needs compute capability 3.5: set the architecture to 35 or later and CUDA_SEPARABLE_COMPILATION ON; no "
        "flag helps an older GPU",
        "this needs compute capability 3.5: set Properties > CUDA C/C++ > Device > Code Generation to compute_35,sm_35 "
        "and Common > Generate Relocatable Device Code to Yes, and link cudadevrt.lib; no flag helps an older GPU",
        "this needs compute capability 3.5: under Properties > Build > Settings > CUDA tick only 3.5 or later and "
        "Separate compilation; no flag helps an older GPU"}};

struct Generation {
  int first;
  int last;
  std::string_view gpus;
  std::string_view last_toolkit;
};

constexpr auto kRetired = std::to_array<Generation>({
    {10, 13, "Tesla", "6.5"},
    {20, 21, "Fermi", "8.0"},
    {30, 32, "early Kepler", "10.2"},
    {35, 37, "Kepler", "11.8"},
    {50, 53, "Maxwell", "12.9"},
    {60, 62, "Pascal", "12.9"},
    {70, 72, "Volta", "12.9"},
    {101, 101, "Thor, now sm_110", "12.9"},
});

constexpr int kFirstWithoutLockstep = 70;

bool is_offered(const Arch& arch, const Toolkit& toolkit) {
  const bool has_families = std::pair(toolkit.major, toolkit.minor) >= std::pair(12, 9);
  return has(toolkit.gpus, arch.number) && (arch.variant != 'f' || has_families);
}

/// These phases give one image, and -dlto takes only -arch.
bool takes_one_target(const Invocation& invocation) {
  return invocation.tool == Tool::Ptxas || invocation.has(Option::Ptx) || invocation.has(Option::Cubin) ||
         invocation.has(Option::Preprocess) || (invocation.has(Option::Lto) && !invocation.has(Option::Gencode));
}

/// What the user's setting puts in place of removed architectures.
std::vector<Target> replacements(const Facts& facts) {
  const Toolkit& toolkit = facts.machine.toolkit();
  const std::string setting = facts.machine.setting("target");
  Archs local = is_one_of(setting, {"auto", "native"}) ? machine_archs(facts.machine.local_gpus()) : Archs{};
  Archs chosen = setting == "native" ? local : parse_archs(setting);
  const auto is_missing = [&](const Arch& arch) { return !is_offered(arch, toolkit); };
  std::erase_if(local, is_missing);
  std::erase_if(chosen, is_missing);

  std::vector<Target> targets;
  for (const Arch& arch : chosen) targets.push_back({arch.as(Arch::Kind::Ptx), {arch}});
  if (!targets.empty()) return targets;
  // Machine code for the local GPU comes from the same PTX, so it costs no second pass of the front end.
  Target portable{Arch::ptx(toolkit.gpus.front()), {Arch::machine(toolkit.gpus.front())}};
  for (const Arch& arch : local) add_once(portable.codes, arch);
  portable.codes.push_back(portable.front);
  return {portable};
}

/// Adds the codes of a target that no other target has yet.
void merge(std::vector<Target>& targets, const Target& added) {
  for (const Arch& code : added.codes) {
    if (has(codes_of(targets), code)) continue;
    auto same =
        std::find_if(targets.begin(), targets.end(), [&](const Target& target) { return target.front == added.front; });
    if (same == targets.end()) same = targets.insert(same, {added.front});
    same->codes.push_back(code);
  }
}

/// Machine code runs on one generation only. Without PTX, the next GPU would have nothing to run.
void keep_ptx(std::vector<Target>& targets) {
  if (any(codes_of(targets), &Arch::is_ptx)) return;
  const auto newest = std::max_element(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
    return std::pair(a.front.variant == 0, a.front.number) < std::pair(b.front.variant == 0, b.front.number);
  });
  newest->codes.push_back(newest->front);
}

/// Keeps the targets that the toolkit offers, and adds the user's choice of replacement if an old one was lost or none
/// is left.
std::vector<Target> retarget(const Invocation& invocation, const Facts& facts, const Archs& removed) {
  const Toolkit& toolkit = facts.machine.toolkit();
  std::vector<Target> targets;
  for (Target target : named_targets(invocation)) {
    std::erase_if(target.codes, [&](const Arch& code) { return has(removed, code); });
    if (has(removed, target.front)) target.front = Arch::ptx(toolkit.gpus.front());
    merge(targets, target);
  }
  // An entry that is too new served no GPU that this toolkit knows, so beside others it needs no stand-in.
  const bool lost_old_gpus = any(removed, [&](const Arch& arch) { return arch.number < toolkit.gpus.front(); });
  const bool keyword_remains = invocation.has(Option::Arch) && !Arch::parse(invocation.value(Option::Arch));
  if (takes_one_target(invocation) && !targets.empty()) return targets;
  if ((targets.empty() && !keyword_remains) || lost_old_gpus) {
    for (Target target : replacements(facts)) {
      if (any(removed, &Arch::is_lto)) target.codes.push_back(target.front.as(Arch::Kind::Lto));
      merge(targets, target);
    }
  }
  if (!targets.empty()) keep_ptx(targets);
  return targets;
}

Strings flags_for(const Invocation& invocation, const std::vector<Target>& targets) {
  if (takes_one_target(invocation) && !targets.empty()) {
    const Target& target = targets.front();
    const Archs machines = those_where(target.codes, &Arch::is_machine);
    const bool needs_machine_code = invocation.tool == Tool::Ptxas || invocation.has(Option::Cubin);
    const Arch arch = needs_machine_code && !machines.empty() ? machines.back() : target.front.as(Arch::Kind::Machine);
    return {"-arch=" + arch.name()};
  }
  Strings flags;
  if (invocation.has(Option::Arch) && !Arch::parse(invocation.value(Option::Arch))) {
    flags = invocation.last(Option::Arch)->argv;
  }
  for (const Target& target : targets) flags.push_back(target.flag());
  return flags;
}

Strings consequences(const Archs& removed, const Toolkit& toolkit) {
  Strings lost;
  for (const Generation& generation : kRetired) {
    if (any(removed, [&](const Arch& arch) {
          return arch.number >= generation.first && arch.number <= generation.last &&
                 (arch.number < toolkit.gpus.front() || toolkit.major >= 13);
        })) {
      lost.push_back(fmt::format("{} (last served by CUDA {})", generation.gpus, generation.last_toolkit));
    }
  }
  Strings remarks;
  if (lost.empty()) {
    remarks.emplace_back(
        "a GPU that is newer than this toolkit runs the PTX; machine code for it needs a newer toolkit");
  } else {
    remarks.push_back(
        fmt::format("the result does not run on GPUs before sm_{}: {}", toolkit.gpus.front(), listing(lost)));
  }
  if (any(removed, [](const Arch& arch) { return arch.number < kFirstWithoutLockstep; })) {
    remarks.emplace_back(
        "code from before sm_70 must not rely on the threads of a warp moving in lockstep; see __syncwarp");
  }
  return remarks;
}

/// Every GPU that the build named and the toolkit offers must still be served. A link's output also holds code that
/// other commands compiled, so only a compile can promise that.
std::vector<Check> checks_for(const Invocation& invocation, const Toolkit& toolkit) {
  if (invocation.phase() != Phase::Compile) return {};
  ServesGpus check;
  for (const Arch& code : codes_of(named_targets(invocation))) {
    if (code.is_machine() && is_offered(code, toolkit)) add_once(check.gpus, code.number);
  }
  if (check.gpus.empty()) return {};
  return {check};
}

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  const auto matches = failure.matches(kUnsupported);
  if (matches.empty()) return {};
  const Toolkit& toolkit = facts.machine.toolkit();
  Archs removed;
  for (const Target& target : named_targets(invocation)) {
    Archs archs = target.codes;
    archs.push_back(target.front);
    for (const Arch& arch : archs) {
      if (!is_offered(arch, toolkit)) add_once(removed, arch);
    }
  }
  // CUDA 12.0 checks even an -arch that a later one overrides.
  const bool is_overridden = invocation.find({Option::Arch}).size() > 1;
  if (toolkit.gpus.empty() || (removed.empty() && !is_overridden)) {
    return {finding_from(kUnsupported, matches)};
  }

  const Strings flags = flags_for(invocation, retarget(invocation, facts, removed));
  Archs shown = removed;
  std::erase_if(shown,
                [&](const Arch& arch) { return !arch.is_machine() && has(removed, arch.as(Arch::Kind::Machine)); });
  Finding finding{.cause = &kUnsupported,
                  .evidence = fmt::format("CUDA {} does not offer {}", toolkit.version(),
                                          listing(removed.empty() ? subjects_of(matches) : names_of(shown))),
                  .repair = Repair{.action = replace_arguments(invocation, target_arguments(invocation), flags),
                                   .scope = Scope::Build,
                                   .checks = checks_for(invocation, toolkit)}};
  if (!removed.empty()) finding.remarks = consequences(removed, toolkit);
  for (const Arch& wanted : parse_archs(facts.machine.setting("target"))) {
    if (!is_offered(wanted, toolkit)) {
      finding.remarks.push_back(
          fmt::format("the target setting names {}, which this toolkit does not offer either", wanted.name()));
    }
  }
  return {finding};
}

}  // namespace

Policy arch_policy() {
  return {.name = "arch",
          .trigger = "-arch, -code or -gencode names an architecture that is too old or too new for the toolkit.",
          .action =
              "Keeps the entries that still work, replaces the others as the `target` setting says, and always leaves "
              "PTX in.",
          .example = {"nvcc -arch=sm_35 -c a.cu", &kUnsupported,
                      "build with -gencode=arch=compute_75,code=[sm_75,compute_75]"},
          .causes = {&kUnsupported, &kWarpFunctionTooNew, &kLaunchTooNew},
          .recover = recover};
}

}  // namespace nvcc_shim
