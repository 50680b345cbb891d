// Fields of cudaDeviceProp that CUDA 13 removed.
#include <fmt/core.h>

#include <array>

#include "base/tokenizer.h"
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

bool calls_getter(const SourceFile& source) {
  return contains(source.text, kGetter) &&
         any(tokenize(source.text), [](const Token& token) { return token.text == kGetter; });
}

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  const auto matches = failure.matches(kRemovedField);
  if (matches.empty()) return {};
  Finding finding = finding_from(kRemovedField, matches);
  Strings parts = {std::string(kPart)};
  const bool only_reads = !any(facts.command.sources(), calls_getter);
  if (only_reads) parts.emplace_back("properties_from_elsewhere");
  if (!repair_by_supplying(
          finding, invocation, parts,
          "put the fields into the struct's reserved space, and fill them with cudaDeviceGetAttribute")) {
    return {finding};
  }
  if (only_reads) mention_link(finding, facts);
  // nvcc's last step gets no macros, so that directory's presence is its switch.
  if (!is_supplied(invocation, kPart)) {
    std::get<CommandChange>(finding.repair->action).header_overlays.emplace_back(kPart);
  }
  return {finding};
}

bool has_fields(const HostFile& file) { return has_symbol_with(file.hidden, "nvcc_shim_reads_properties"); }

bool only_reads_fields(const HostFile& file) { return has_symbol_with(file.hidden, "nvcc_shim_reads_properties_only"); }

/// One that has the runtime linked into it does not show which calls it makes.
bool may_leave_fields_empty(const HostFile& library, bool link_has_caller) {
  if (is_nvidia_library(library.id.path) || library.defined.contains("nvcc_shim_fills_properties")) return false;
  return library.is_cuda || library.undefined.contains(kGetter) ||
         (!link_has_caller && !is_system_library(library.id.path));
}

Finding left_empty(const HostFile& reader, const std::string& filler, Verdict verdict) {
  return {.cause = &kFilledElsewhere,
          .verdict = verdict,
          .evidence = fmt::format("{} reads removed fields of a cudaDeviceProp, which are empty if {} fills it",
                                  reader.id.name, filler)};
}

/// No link can reach the calls of a shared library.
std::optional<Finding> review_library(const HostFile& library, const HostFile& reader) {
  const Strings used = those_where(Strings(reader.undefined.begin(), reader.undefined.end()),
                                   [&](const std::string& symbol) { return library.defined.contains(symbol); });
  // As a pointer or reference that is not const.
  const bool passes_struct = any(used, [](const std::string& symbol) {
    return contains_any(symbol, {"P14cudaDeviceProp", "R14cudaDeviceProp"});
  });
  const bool has_no_own = only_reads_fields(reader) && (!used.empty() || library.undefined.contains(kGetter));
  if (passes_struct || has_no_own) return left_empty(reader, library.id.name, Verdict::Refuse);
  if (!used.empty()) return left_empty(reader, library.id.name, Verdict::Warn);
  return std::nullopt;
}

// The fields are right only in a struct that the supplied code has filled. A file that needed no repair may fill one
// for a file that did, so the link sends its call there too.
Findings review(const Invocation& invocation, const Facts& facts) {
  if (!invocation.links() || !link_has_mark(facts, "nvcc_shim_reads_properties")) return {};
  if (invocation.tool == Tool::Nvcc && !invocation.sources().empty()) {
    return ask_for_objects("its sources may fill the struct");
  }
  std::vector<const HostFile*> objects;
  std::vector<const HostFile*> libraries;
  for (const HostFile& file : facts.link.host_files()) {
    if (file.is_shared) libraries.push_back(&file);
    if (!file.is_shared && file.is_linked && !is_nvidia_library(file.id.path)) objects.push_back(&file);
  }
  const bool has_caller = any(objects, [](const HostFile* file) { return file->undefined.contains(kGetter); });
  std::erase_if(libraries, [&](const HostFile* file) { return !may_leave_fields_empty(*file, has_caller); });
  Findings findings;
  bool needs_wrap = false;
  for (const HostFile* object : objects) {
    needs_wrap =
        needs_wrap || only_reads_fields(*object) || (!has_fields(*object) && object->undefined.contains(kGetter));
    if (!has_fields(*object)) continue;
    if (only_reads_fields(*object) && !has_caller && invocation.has(Option::Shared)) {
      return {left_empty(*object, "code outside this library", Verdict::Refuse)};
    }
    for (const HostFile* library : libraries) {
      const std::optional<Finding> finding = review_library(*library, *object);
      if (finding && finding->verdict == Verdict::Refuse) return {*finding};
      if (finding) findings = {*finding};
    }
  }
  const std::optional<CommandChange> change = wrap_calls(invocation, {kGetter});
  if (!change || !needs_wrap) return findings;
  return {{.cause = &kFilledElsewhere,
           .evidence = "one object may read the removed fields of a cudaDeviceProp that another fills",
           .repair = Repair{.action = *change, .description = "fill them in every call of cudaGetDeviceProperties"}}};
}

}  // namespace

Policy device_properties_policy() {
  return {
      .name = "device-properties",
      .trigger = "Code reads clockRate or another field of cudaDeviceProp that CUDA 13 removed.",
      .action =
          "Gives the struct those fields at unchanged size, and fills in the true values. "
          "cooperativeMultiDeviceLaunch reads as 0. Refuses the link if the struct comes from a shared library, and "
          "warns if it may.",
      .example = {"nvcc -c a.cu", &kRemovedField,
                  "put the fields into the struct's reserved space, and fill them with cudaDeviceGetAttribute"},
      .causes = {&kRemovedField, &kFilledElsewhere},
      .review = review,
      .recover = recover};
}

}  // namespace nvcc_shim
