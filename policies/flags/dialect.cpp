// The language that a file is compiled as: its standard, and nvcc's extensions.
#include <map>

#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr Cause kSpelling{
    .id = "standard-spelling",
    .summary = "nvcc does not know this spelling of -std",
    .patterns = {"value '{}' is not defined for option 'std'"},
    .sample = "nvcc fatal   : Value 'gnu++14' is not defined for option 'std'",
    .fix = {"give nvcc one of its own: -std=c++11, c++14 (since CUDA 9), c++17 (since 11) or c++20 (since 12)",
            "set CMAKE_CUDA_STANDARD, and take -std out of the CUDA flags"}};

constexpr Cause kTooOld{.id = "standard-too-old",
                        .summary = "the toolkit's Thrust, CUB or libcu++ needs a newer C++ standard",
                        .patterns =
                            {
                                "thrust requires at least c++{}.",
                                "cub requires at least c++{}.",
                                "libcu++ requires at least c++{}.",
                            },
                        .sample =
                            "thrust/detail/config/cpp_dialect.h:78:6: error: #error Thrust requires at least C++17. "
                            "Define CCCL_IGNORE_DEPRECATED_CPP_DIALECT to suppress this message.",
                        .fix = {"compile with -std=c++17 or later", "set CMAKE_CUDA_STANDARD to 17 or later",
                                "Properties > CUDA C/C++ > Command Line > Additional Options: -std=c++17"},
                        .accepts = is_error,
                        .describe = [](const Strings& captures) { return "C++" + std::string(trim(captures[0])); }};

constexpr Cause kLambda{
    .id = "extended-lambda",
    .summary = "a __device__ lambda in host code needs a flag",
    .patterns = {"annotation on lambda requires --"},
    .sample = "a.cu(2): error: __host__ or __device__ annotation on lambda requires --extended-lambda nvcc flag",
    .flag = "--extended-lambda"};

constexpr Cause kConstexpr{
    .id = "relaxed-constexpr",
    .summary = "device code that calls a constexpr host function needs a flag",
    .patterns = {"the experimental flag '--expt-relaxed-constexpr' can be used"},
    .sample =
        "a.cu(2): error: calling a constexpr __host__ function(\"twice\") from a __global__ function(\"k\") is not "
        "allowed. The experimental flag '--expt-relaxed-constexpr' can be used to allow this.",
    .flag = "--expt-relaxed-constexpr",
    .accepts = [](const Match& match) { return !is_warning(match); }};

/// nvcc's arguments for one of gcc's standards, or nothing if it has no equal.
std::optional<Strings> respell(const std::string& standard, const Invocation& invocation) {
  if (!contains(standard, "++")) {
    // gcc ignores a C standard for C++ sources.
    const bool compiles_c = any(invocation.sources(), [](const std::string& source) { return source.ends_with(".c"); });
    if (!starts_with_any(standard, {"c", "gnu", "iso9899"})) return std::nullopt;
    return compiles_c && !invocation.has(Option::Language) ? host_option("-std=" + standard) : Strings{};
  }
  static const std::map<std::string, std::string> years = {{"98", "03"}, {"03", "03"}, {"0x", "11"}, {"11", "11"},
                                                           {"1y", "14"}, {"14", "14"}, {"1z", "17"}, {"17", "17"},
                                                           {"2a", "20"}, {"20", "20"}};
  const auto year = years.find(std::string(after(standard, "++")));
  if (year == years.end() || standard == "c++" + year->second) return std::nullopt;
  return Strings{"-std=c++" + year->second};
}

Finding repair_spelling(const Invocation& invocation, const std::vector<Match>& matches) {
  Finding finding = finding_from(kSpelling, matches);
  CommandChange change;
  for (const size_t index : invocation.find({Option::Standard})) {
    const Argument& argument = invocation.arguments[index];
    if (const auto argv = respell(argument.value, invocation)) change.flags.push_back(substitute(argument, *argv));
  }
  if (change.flags.empty()) return finding;
  finding.repair = Repair{.action = change, .scope = Scope::Build};
  if (all(change.flags, [](const Substitution& substitution) { return substitution.to.empty(); })) {
    finding.repair->description = "drop it, as gcc does for C++";
  }
  return finding;
}

Findings raise_standard(const Invocation& invocation, const std::vector<Match>& matches) {
  int year = 0;
  for (const Match& match : matches) year = std::max(year, leading_number(trim(match.subject())));
  const std::string standard = "c++" + std::to_string(year);
  Finding finding = finding_from(kTooOld, matches);
  finding.location = {invocation.sources().empty() ? "" : invocation.sources().front()};
  if (year == 0 || invocation.value(Option::Standard) == standard) return {finding};
  // All sources of the command get it, so that they still agree on their types.
  finding.repair = Repair{replace_arguments(invocation, invocation.find({Option::Standard}), {"-std=" + standard})};
  return {finding};
}

Findings recover(const Invocation& invocation, const Facts& /*facts*/, const Diagnostics& failure) {
  if (const auto matches = failure.matches(kSpelling); !matches.empty()) return {repair_spelling(invocation, matches)};
  if (const auto matches = failure.matches(kTooOld); !matches.empty()) return raise_standard(invocation, matches);
  Findings findings;
  for (const Cause* cause : {&kLambda, &kConstexpr}) {
    const auto matches = failure.matches(*cause);
    if (matches.empty() || invocation.has_flag(cause->flag)) continue;
    findings.push_back(finding_from(*cause, matches));
    findings.back().repair = Repair{add_flags({std::string(cause->flag)})};
  }
  return findings;
}

}  // namespace

Policy dialect_policy() {
  return {.name = "dialect",
          .trigger =
              "-std is spelled as for gcc, or is too old for the toolkit's libraries; or nvcc's error asks for a flag.",
          .action = "Uses nvcc's spelling, the oldest standard that serves, or the flag that was asked for.",
          .example = {"nvcc -std=gnu++14 -c a.cu", &kSpelling, "use -std=c++14"},
          .causes = {&kSpelling, &kTooOld, &kLambda, &kConstexpr},
          .recover = recover};
}

}  // namespace nvcc_shim
