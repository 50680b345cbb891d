// Kernels that CUDA 13 no longer lets another file launch.
#include <fmt/core.h>

#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr std::string_view kTemplateFlag = "-static-global-template-stub=false";
constexpr std::string_view kVisibilityFlag = "-device-entity-has-hidden-visibility=false";

constexpr Cause kTemplate{
    .id = "private-kernel-template",
    .summary = "since CUDA 13, an instance of a kernel template is private to the file that defines it",
    .patterns = {"a __global__ function template instantiation or specialization ('{}') must have a definition"},
    .sample =
        "a.cu(1): warning #20280-D: when \"-static-global-template-stub=true\" in whole program compilation mode "
        "(\"-rdc=false\"), a __global__ function template instantiation or specialization (\"set<int> \") must have a "
        "definition in the current translation unit.",
    .flag = kTemplateFlag,
    .fix = {"compile with -static-global-template-stub=false, or define the template in a header"}};

constexpr Cause kHidden{.id = "hidden-kernel",
                        .summary = "since CUDA 13, the kernels of a shared library are hidden from its users",
                        .patterns = {"hidden symbol '{}' isn't defined"},
                        .sample =
                            "$ nvcc main.o libfill.so\n"
                            "/usr/bin/ld: a.out: hidden symbol `_Z4fillv' isn't defined",
                        .fix = {"compile the library and its users with -device-entity-has-hidden-visibility=false, "
                                "and link both with -cudart shared"},
                        .accepts = [](const Match& match) { return !contains(demangle(match.subject()), "<"); },
                        .holds = [](const LogContext& context) { return context.mentions_cuda_source; }};

Findings recover(const Invocation& invocation, Facts& facts, const Diagnostics& failure) {
  if (!invocation.links()) {
    // With -Werror the front end's warning already stops the compile.
    const auto matches = those_where(failure.matches(kTemplate), is_error);
    if (matches.empty() || invocation.has_flag(kTemplateFlag)) return {};
    return {add_flags(kTemplate, matches, {std::string(kTemplateFlag)})};
  }
  if (!link_lacks_symbols(failure)) return {};
  if (invocation.has_several_steps()) return build_split();

  const std::vector<HostFile>& files = facts.host_files();
  Findings findings;
  Finding rebuild{.cause = &kTemplate, .change = {.add = {std::string(kTemplateFlag)}}};
  for (const Unresolved& missing : unresolved_symbols(facts, failure)) {
    const auto home = std::find_if(files.begin(), files.end(),
                                   [&](const HostFile& file) { return file.kernels.contains(missing.symbol); });
    if (home == files.end()) continue;
    const std::string kernel = demangle(missing.symbol);
    const std::string launch = fmt::format("{} launches {} from {}; ", missing.user->name, kernel, home->name);
    if (home->is_shared) {
      const std::string flags =
          std::string(kVisibilityFlag) + (contains(kernel, "<") ? " " + std::string(kTemplateFlag) : "");
      findings.push_back(
          {.cause = &kHidden,
           .verdict = Verdict::Explain,
           .evidence = launch + std::string(kHidden.summary),
           .fix = fmt::format("build {} and its users again with {}, and link both with the shared CUDA runtime",
                              home->name, flags)});
    } else if (contains(kernel, "<") && !has(rebuild.change.files, home->name)) {
      if (rebuild.edits.empty()) rebuild.evidence = launch + std::string(kTemplate.summary);
      rebuild.change.files.push_back(home->name);
      rebuild.edits.emplace_back(edit::Rebuild{static_cast<size_t>(home - files.begin()), rebuild.change.add});
    }
  }
  rebuild.repair = fmt::format("link {} compiled again with {}", listing(rebuild.change.files), kTemplateFlag);
  if (!rebuild.edits.empty()) findings.push_back(rebuild);
  return findings;
}

}  // namespace

Policy kernel_visibility_policy() {
  return {.name = "kernel-visibility",
          .trigger =
              "A link fails on a kernel template instantiated in another file, or on a kernel inside a shared library.",
          .action =
              "Links the template's file compiled again with -static-global-template-stub=false. For a shared library, "
              "names the flag to rebuild it with.",
          .causes = {&kTemplate, &kHidden},
          .recover = recover};
}

}  // namespace nvcc_shim
