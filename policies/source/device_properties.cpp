// Fields of cudaDeviceProp that CUDA 13 removed.
#include <fmt/core.h>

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

constexpr const char* kHeader = "cuda12/nvcc_shim_device_properties.h";

Findings recover(const Invocation& invocation, const Facts& /*facts*/, const Diagnostics& failure) {
  const auto matches = failure.matches(kRemovedField);
  if (matches.empty()) return {};
  Finding finding = finding_from(kRemovedField, matches);
  const bool has_true_values =
      all(matches, [](const Match& match) { return !field_named(match.subject())->attribute.empty(); });
  const bool is_c = any(invocation.sources(), [](const std::string& source) { return source.ends_with(".c"); }) &&
                    invocation.cuda_sources().empty();
  if (!has_true_values) {
    finding.remarks = {
        "cooperativeMultiDeviceLaunch has no true value any more, so the shim repairs nothing in this file"};
  }
  if (!has_true_values || is_c || preincludes(invocation, kHeader)) return {finding};
  // The struct grows, so all sources of the command must get the header. That no other file shares it is a guess.
  finding.repair =
      Repair{.action = CommandChange{.preincludes = {kHeader}},
             .confidence = Confidence::Guess,
             .description = "extend the struct in this file, and fill the fields with cudaDeviceGetAttribute"};
  finding.remarks = {
      "risk: other files keep the toolkit's smaller struct, so it must not be passed between them, alone or inside "
      "another"};
  return {finding};
}

}  // namespace

Policy device_properties_policy() {
  return {.name = "device-properties",
          .default_mode = Mode::Warn,
          .guesses_in_fix_mode = true,
          .trigger = "Code reads clockRate or another field of cudaDeviceProp that CUDA 13 removed.",
          .action =
              "With `fix` or `guess`, extends the struct in that C++ or CUDA file and fills in the true values. Files "
              "that pass "
              "the struct to each other may then disagree on its size.",
          .example = {"nvcc -c a.cu", &kRemovedField,
                      "extend the struct in this file, and fill the fields with cudaDeviceGetAttribute"},
          .causes = {&kRemovedField},
          .recover = recover};
}

}  // namespace nvcc_shim
