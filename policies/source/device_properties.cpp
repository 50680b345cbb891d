// Fields of cudaDeviceProp that CUDA 13 removed.
#include <fmt/core.h>

#include <array>

#include "policies/source/supply.h"

namespace nvcc_shim {
namespace {

struct Field {
  std::string_view name;
  std::string_view attribute;  // none if the value can no longer be had
};

constexpr auto kFields = std::to_array<Field>({
    {"clockRate", "cudaDevAttrClockRate"},
    {"computeMode", "cudaDevAttrComputeMode"},
    {"cooperativeMultiDeviceLaunch", ""},
    {"deviceOverlap", "cudaDevAttrGpuOverlap"},
    {"kernelExecTimeoutEnabled", "cudaDevAttrKernelExecTimeout"},
    {"maxTexture1DLinear", "cudaDevAttrMaxTexture1DLinearWidth"},
    {"memoryClockRate", "cudaDevAttrMemoryClockRate"},
    {"singleToDoublePrecisionPerfRatio", "cudaDevAttrSingleToDoublePrecisionPerfRatio"},
});

const Field* field_named(std::string_view name) {
  return first_where(kFields, [&](const Field& field) { return same_but_for_case(field.name, name); });
}

constexpr Cause kRemovedField{.id = "removed-device-property",
                              .summary = "CUDA 13 removed a field of cudaDeviceProp",
                              .patterns =
                                  {
                                      "cudadeviceprop' has no member '{}'",
                                      "cudadeviceprop'* has no member named '{}'",
                                      "no member named '{}' in '*cudadeviceprop",
                                      "error c2039: '{}': is not a member of 'cudadeviceprop",
                                  },
                              .sample = "a.cu(1): error: class \"cudaDeviceProp\" has no member \"clockRate\"",
                              .fix = {"read the value with cudaDeviceGetAttribute"},
                              .accepts = [](const Match& match) { return field_named(match.subject()) != nullptr; },
                              .describe =
                                  [](const Strings& captures) {
                                    const Field* field = field_named(captures[0]);
                                    return std::string(field->name) +
                                           (field->attribute.empty() ? " (no successor; it reads as 0)"
                                                                     : fmt::format(" (now {})", field->attribute));
                                  }};

constexpr Cause kFilledElsewhere{.id = "device-properties-filled-elsewhere",
                                 .summary = "a file reads removed fields of a cudaDeviceProp that other code fills",
                                 .patterns = {"undefined reference to '__real_cudagetdeviceproperties"},
                                 .sample = "a.cu:(.text+0x1d): undefined reference to `__real_cudaGetDeviceProperties'",
                                 .fix = {"read the value with cudaDeviceGetAttribute; or, if that code is in the same "
                                         "link, build under `nvcc-shim run`"}};

constexpr std::string_view kPart = "device_properties";
constexpr const char* kGetter = "cudaGetDeviceProperties";

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  const auto matches = failure.matches(kRemovedField);
  if (matches.empty()) return {};
  Finding finding = finding_from(kRemovedField, matches);
  Strings parts = {std::string(kPart)};
  const bool only_reads = !sources_mention(facts, {kGetter});
  if (only_reads) parts.emplace_back("properties_from_elsewhere");
  if (!repair_by_supplying(
          finding, invocation, parts,
          "put the fields into the struct's reserved space, and fill them with cudaDeviceGetAttribute")) {
    return {finding};
  }
  if (only_reads) mention_link(finding, facts);
  // nvcc's last step gets no macros, so that directory's presence is its switch.
  if (!is_supplied(invocation, kPart))
    std::get<CommandChange>(finding.repair->action).header_overlays.emplace_back(kPart);
  return {finding};
}

bool has_symbol_with(const Symbols& symbols, std::string_view text) {
  return any(symbols, [&](const std::string& symbol) { return contains(symbol, text); });
}

// The fields are right only in a struct that the supplied code has filled. A file that needed no repair may fill one
// for a file that did, so the link sends its call there too. That cannot be done for a shared library.
Findings review(const Invocation& invocation, const Facts& facts) {
  if (!invocation.links() || !link_has_mark(facts, "nvcc_shim_reads_properties")) return {};
  const HostFile* reader = nullptr;
  const HostFile* plain_caller = nullptr;
  const HostFile* library = nullptr;
  bool has_caller = false;
  for (const HostFile& file : facts.link.host_files()) {
    if (!file.is_linked || base_name(file.id.path).starts_with("libcu")) continue;
    if (has_symbol_with(file.hidden, "nvcc_shim_reads_properties_only")) reader = &file;
    if (!file.undefined.contains(kGetter)) continue;
    if (file.is_shared) {
      library = &file;
    } else {
      has_caller = true;
      if (!has_symbol_with(file.hidden, "nvcc_shim_reads_properties")) plain_caller = &file;
    }
  }
  if (reader != nullptr && (library != nullptr || !has_caller)) {
    return {{.cause = &kFilledElsewhere,
             .verdict = Verdict::Refuse,
             .evidence = fmt::format(
                 "{} reads removed fields of a cudaDeviceProp, and {} would leave them empty", reader->id.name,
                 library != nullptr ? library->id.name : "the code outside this link that fills it")}};
  }
  const std::optional<CommandChange> change = wrap_calls(invocation, {kGetter});
  if (!change || (reader == nullptr && plain_caller == nullptr)) return {};
  return {{.cause = &kFilledElsewhere,
           .evidence = "one object may read the removed fields of a cudaDeviceProp that another fills",
           .repair = Repair{.action = *change, .description = "fill them in every call of cudaGetDeviceProperties"}}};
}

}  // namespace

Policy device_properties_policy() {
  return {.name = "device-properties",
          .trigger = "Code reads clockRate or another field of cudaDeviceProp that CUDA 13 removed.",
          .action =
              "Gives the struct those fields at unchanged size, and fills in the true values. "
              "cooperativeMultiDeviceLaunch reads as 0. Refuses the link if the struct may come from a shared library.",
          .example = {"nvcc -c a.cu", &kRemovedField,
                      "put the fields into the struct's reserved space, and fill them with cudaDeviceGetAttribute"},
          .causes = {&kRemovedField, &kFilledElsewhere},
          .review = review,
          .recover = recover};
}

}  // namespace nvcc_shim
