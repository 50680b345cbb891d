// Fields of cudaDeviceProp that CUDA 13 removed.
#include <array>

#include "policies/common.h"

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

constexpr Cause kRemovedField{
    .id = "removed-device-property",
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
                 (field->attribute.empty() ? " (no successor)" : fmt::format(" (now {})", field->attribute));
        }};

constexpr std::string_view kHeaderName = "nvcc_shim_device_properties.h";

// The toolkit's struct comes first in the new one, so code that reads only its fields through a pointer stays right.
constexpr std::string_view kHeader = R"(// Supplied by nvcc-shim: cudaDeviceProp with the fields that CUDA 13 removed.
#pragma once
#ifdef __cplusplus
#include <cuda_runtime_api.h>
#include <fmt/core.h>
struct nvccShimDeviceProp : cudaDeviceProp {
@FIELDS@};
static inline cudaError_t nvccShimGetDeviceProperties(nvccShimDeviceProp* properties, int device) {
  cudaError_t error = cudaGetDeviceProperties(properties, device);
@READS@  return error;
}
#undef cudaGetDeviceProperties
#define cudaGetDeviceProperties nvccShimGetDeviceProperties
#define cudaDeviceProp nvccShimDeviceProp
#endif
)";

std::string header_text() {
  std::string fields;
  std::string reads;
  for (const auto& [name, attribute] : kFields) {
    if (attribute.empty()) continue;
    fields.append("  int ").append(name).append(";\n");
    reads.append("  if (error == cudaSuccess) error = cudaDeviceGetAttribute(&properties->")
        .append(name)
        .append(", ")
        .append(attribute)
        .append(", device);\n");
  }
  return replace_all(replace_all(std::string(kHeader), "@FIELDS@", fields), "@READS@", reads);
}

Findings recover(const Invocation& invocation, Facts& /*facts*/, const Diagnostics& failure) {
  const auto matches = failure.matches(kRemovedField);
  if (matches.empty()) return {};
  Finding finding = finding_from(kRemovedField, matches, Verdict::Explain);
  const bool has_true_values =
      all(matches, [](const Match& match) { return !field_named(match.subject())->attribute.empty(); });
  const bool is_c = any(invocation.sources(), [](const std::string& source) { return source.ends_with(".c"); }) &&
                    invocation.cuda_sources().empty();
  if (!has_true_values) {
    finding.remarks = {
        "cooperativeMultiDeviceLaunch has no true value any more, so the shim repairs nothing in this file"};
  }
  if (!has_true_values || is_c || preincludes(invocation, kHeaderName)) return {finding};
  finding.verdict = Verdict::Repair;
  finding.repair = "extend the struct in this file, and fill the fields with cudaDeviceGetAttribute";
  finding.remarks = {
      "risk: other files keep the toolkit's smaller struct, so it must not be passed between them, alone or inside "
      "another"};
  finding.edits = {edit::Preinclude{std::string(kHeaderName), header_text()}};
  return {finding};
}

}  // namespace

Policy device_properties_policy() {
  return {.name = "device-properties",
          .default_mode = Mode::Warn,
          .trigger = "Code reads clockRate or another field of cudaDeviceProp that CUDA 13 removed.",
          .action =
              "With `fix`, extends the struct in that C++ or CUDA file and fills in the true values. Files that pass "
              "the struct to each other may then disagree on its size.",
          .causes = {&kRemovedField},
          .recover = recover};
}

}  // namespace nvcc_shim
