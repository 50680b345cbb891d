// The device link: present, complete, made once, and for the objects' own architectures.
#include <fmt/core.h>

#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr Fixes kDeviceLinkFix{
    "link with nvcc; or run one `nvcc -dlink` over all relocatable objects and libraries, with their architecture, and "
    "add its output to the host link",
    "set CUDA_SEPARABLE_COMPILATION ON for the executable or shared library, and enable CUDA in its project; or set "
    "CUDA_RESOLVE_DEVICE_SYMBOLS ON for the static library",
    "Properties > CUDA Linker > General > Perform Device Link: Yes (-dlink), in the project that builds the .exe or "
    ".dll, with every relocatable file or its library among the CUDA Linker's inputs",
    "Properties > Build > Settings > CUDA > Device linker mode: Separate compilation"};

std::string_view module_in(std::string_view symbol) {
  const std::string name = lower(symbol);
  for (const std::string_view prefix :
       {std::string_view("cudaregisterlinkedbinary_"), std::string_view("fatbinwrap_")}) {
    if (const size_t at = name.find(prefix); at != std::string::npos) {
      return before(symbol.substr(at + prefix.size()), "@");
    }
  }
  return {};
}

std::string source_in(const Strings& captures) { return source_of_module(module_in(captures[0])); }

constexpr Cause kMissing{.id = "missing-device-link",
                         .summary = "the device link is missing, or leaves out relocatable device code",
                         .patterns = kUndefinedSymbol,
                         .sample =
                             "tmpxft_00001827_00000000-6_a.cudafe1.cpp:(.text+0x38): undefined reference to "
                             "`__cudaRegisterLinkedBinary_17cb6589_4_a_cu_8e450714'",
                         .fix = kDeviceLinkFix,
                         .accepts =
                             [](const Match& match) {
                               return !module_in(match.subject()).empty() &&
                                      !contains(match.subject(), "cuda_device_runtime");
                             },
                         .describe = source_in};

constexpr Cause kTwice{
    .id = "repeated-device-link",
    .summary = "two device links hold the same code",
    .patterns = {"multiple definition of '{}'", "duplicate symbol: *__cuda{}"},
    .sample =
        "link.stub:(.text+0x16): multiple definition of `__cudaRegisterLinkedBinary_17cb6589_4_a_cu_8e450714'; "
        "one.o:link.stub:(.text+0x16): first defined here",
    .fix = kDeviceLinkFix,
    .accepts = [](const Match& match) { return contains(lower(match.subject()), "registerlinkedbinary_"); },
    .describe = [](const Strings& captures) { return source_in({"cuda" + captures[0]}); }};

constexpr Cause kWrongArch{.id = "device-link-architecture",
                           .summary = "the device link is for another architecture than its objects",
                           .patterns = {"sm arch ('*') not found in '{}'"},
                           .sample = "nvlink warning : SM Arch ('sm_75') not found in 'a.o'",
                           .fix = {"give the link the same -arch or -gencode flags as the compiles",
                                   "give every target the same CUDA_ARCHITECTURES",
                                   "give every project the same Properties > CUDA C/C++ > Device > Code Generation"}};

constexpr Cause kNoDeviceRuntime{
    .id = "device-link-without-runtime",
    .summary = "the device link lacks the device runtime library",
    .patterns = {"undefined reference to '{}' in '"},
    .sample = "nvlink error   : Undefined reference to '__cudaCDP2LaunchDeviceV2' in 'a.o'",
    .fix = {"link with -lcudadevrt, and without -cudadevrt none", "link CUDA::cudadevrt",
            "Properties > Linker > Input > Additional Dependencies: cudadevrt.lib",
            "Properties > Build > Settings > NVCC Linker > Libraries: cudadevrt"},
    .accepts = [](const Match& match) { return is_from_nvlink(match) && is_device_runtime(match.subject()); }};

constexpr Cause kSealed{.id = "sealed-object",
                        .summary = "an object that uses the device runtime needs a device link",
                        .fix = kDeviceLinkFix};

constexpr Cause kUnseenLink{
    .id = "unseen-link",
    .summary = "an object needs a device link, and the shim may not get to see the link",
    .fix = {"link through the shim's nvcc, or run the build as `nvcc-shim run -- COMMAND`",
            "this build directory has no link hook; build with `nvcc-shim run -- cmake --build DIR`"}};

Finding device_link(const Cause& cause, const DeviceLinkPlan& plan) {
  Finding finding{.cause = &cause,
                  .evidence = fmt::format("{}: {}", cause.summary, listing(plan.objects)),
                  .edits = {edit::DeviceLink{}}};
  if (plan.archs.empty() && !plan.objects.empty()) {
    return {.cause = &kWrongArch,
            .verdict = Verdict::Refuse,
            .evidence = listing(plan.objects) + " have no architecture in common"};
  }
  finding.repair = plan.objects.empty()
                       ? "link"
                       : fmt::format("device-link {} for {}", listing(plan.objects), listing(names_of(plan.archs)));
  if (!plan.faulty_links.empty()) {
    finding.repair += (plan.objects.empty() ? " without " : ", in place of ") + listing(plan.faulty_links);
  }
  if (&cause == &kWrongArch) finding.change.add = link_flags(plan.archs);
  return finding;
}

Findings review_dlink(const Invocation& invocation, const DeviceLinkPlan& plan) {
  if (!plan.link_misses_archs) return {};
  Finding finding{.cause = &kWrongArch,
                  .evidence = fmt::format("{}: {}", kWrongArch.summary, listing(plan.objects)),
                  .repair = "device-link for " + listing(names_of(plan.archs))};
  replace_arguments(finding, invocation, target_arguments(invocation), link_flags(plan.archs));
  return {finding};
}

/// Before a link only what its failure would not show, or what is sure to fail.
Findings review(const Invocation& invocation, Facts& facts) {
  if (invocation.has(Option::Dryrun) || !invocation.sources().empty()) return {};
  if (invocation.phase() == Phase::DeviceLink) return review_dlink(invocation, facts.device_link_plan());
  if (!invocation.links()) return {};
  const DeviceLinkPlan& plan = facts.device_link_plan();
  if (plan.has_placeholder) return {device_link(kMissing, plan)};

  if (invocation.tool == Tool::Nvcc && !invocation.has(Option::NoDeviceLink)) {
    if (plan.link_misses_archs) return {device_link(kWrongArch, plan)};
    // nvcc's own device link would have no LTO, and would take archive members that this program does not use.
    if (!facts.links_repaired_objects() || (plan.archs.empty() && !plan.objects.empty())) return {};
    return {{.edits = {edit::DeviceLink{}}, .may_fail = true}};
  }
  if (plan.objects.empty()) return {};
  Finding finding = device_link(kMissing, plan);
  if (facts.links_repaired_objects()) return {finding};
  if (!invocation.has(Option::Shared)) return {};
  // Some projects device-link a shared library's objects in another library, on purpose.
  const Finding warning{
      .cause = &kMissing,
      .verdict = Verdict::Warn,
      .evidence = finding.evidence,
      .remarks = {
          "these objects cannot be device-linked by themselves; the library loads only where another file does it"}};
  finding.may_fail = true;
  finding.otherwise = {warning};
  return {finding.verdict == Verdict::Repair ? finding : warning};
}

Findings recover_dlink(const Invocation& invocation, Facts& facts, const Diagnostics& failure) {
  Findings findings = explain(failure, {&kNoDeviceRuntime});
  if (!findings.empty() && invocation.value(Option::Cudadevrt) == "none") {
    findings[0].verdict = Verdict::Repair;
    findings[0].repair = "link with -lcudadevrt";
    replace_arguments(findings[0], invocation, invocation.find({Option::Cudadevrt}), {"-lcudadevrt"});
    return findings;
  }
  const bool writes_object = !invocation.has(Option::Cubin) && !invocation.has(Option::Fatbin);
  if (!failure.mentions("undefined reference") || !writes_object || !facts.sees_host_link()) return findings;
  return {{.cause = &kMissing,
           .evidence = "this device link leaves out the definitions of some device symbols",
           .repair = "write a placeholder, for the host link to complete",
           .edits = {edit::Placeholder{}}}};
}

Findings recover(const Invocation& invocation, Facts& facts, const Diagnostics& failure) {
  if (invocation.phase() == Phase::DeviceLink) return recover_dlink(invocation, facts, failure);
  if (!invocation.links()) return {};
  Findings evidence = explain(failure, {&kTwice, &kMissing, &kNoDeviceRuntime, &kWrongArch});
  if (evidence.empty()) return {};
  if (invocation.has_several_steps()) return build_split();
  const DeviceLinkPlan& plan = facts.device_link_plan();
  if (!plan.objects.empty() || !plan.faulty_links.empty()) return {device_link(*evidence.front().cause, plan)};
  return invocation.edited ? Findings{} : evidence;
}

Findings audit(const Invocation& invocation, Facts& facts, const Diagnostics& diagnostics) {
  if (invocation.links() && invocation.has_several_steps()) {
    return diagnostics.matches(kWrongArch).empty() ? Findings{} : build_split();
  }
  if (!facts.was_relocated() || facts.is_inner_step() || facts.built_code().size() != 1) return {};

  const Location source{invocation.cuda_sources().at(0)};
  Findings hint;
  if (!facts.sees_host_link()) hint = {{&kUnseenLink, Verdict::Advise, source, std::string(kUnseenLink.summary)}};
  const Symbols& undefined = facts.built_code().front().undefined;
  if (undefined.empty() || !all(undefined, is_device_runtime)) return hint;
  return {{.cause = &kSealed,
           .location = source,
           .evidence = std::string(kSealed.summary),
           .repair = "device-link it by itself with libcudadevrt, so that any linker takes it",
           .edits = {edit::Seal{}},
           .may_fail = true,
           .otherwise = hint}};
}

}  // namespace

Policy device_link_policy() {
  return {.name = "device-link",
          .trigger =
              "Relocatable objects reach a link with no device link, or with one that is incomplete, repeated, or for "
              "another architecture.",
          .action =
              "Makes one device link of the right objects, for their own architectures. Seals an object that needs "
              "only the device runtime, so that any linker takes it.",
          .causes = {&kMissing, &kTwice, &kWrongArch, &kNoDeviceRuntime, &kSealed, &kUnseenLink},
          .review = review,
          .recover = recover,
          .audit = audit};
}

}  // namespace nvcc_shim
