#include "policies/toolchain/shadowed_headers.h"

#include <fmt/core.h>

#include "policies/other_toolkits.h"
#include "policies/toolchain/mixed_releases.h"

namespace nvcc_shim {
namespace {

// The directory may hold other headers that the build needs, so it stays. An -I for the toolkit's own would not get in
// front of it, since gcc ignores one that is also a system directory.
CommandChange put_in_front(const Overlay& overlay, const Facts& facts) {
  return {.header_overlays = {facts.trials.make_overlay(overlay)}};
}

Overlay all_headers_of(const Toolkit& toolkit, const Facts& facts) {
  Overlay overlay;
  for (const std::string& dir : toolkit.include_dirs) {
    for (const std::string& name : facts.machine.names_in(dir)) {
      overlay.links.emplace(name, fmt::format("{}/{}", dir, name));
    }
  }
  return overlay;
}

/// Whether no CUDA file at all compiles with the directory on the include path.
bool breaks_toolchain(const std::string& dir, const Invocation& invocation, const Facts& facts) {
  const Argument* compiler = invocation.last(Option::HostCompiler);
  Strings flags = compiler != nullptr ? compiler->argv : Strings{};
  if (!facts.trials.try_toolchain({flags}).empty()) return false;
  flags.push_back("-I" + dir);
  return !facts.trials.try_toolchain({flags}).empty();
}

// Other commands of the build may compile with those headers and succeed. The mark lets the link look for that.
Findings recover_other_release(const std::string& dir, Release release, const Invocation& invocation,
                               const Facts& facts) {
  const Toolkit& toolkit = facts.machine.toolkit();
  CommandChange change = put_in_front(all_headers_of(toolkit, facts), facts);
  const bool is_all_broken = breaks_toolchain(dir, invocation, facts);
  if (!is_all_broken && !facts.trials.compiles(change)) return decline("the toolkit's own headers do not help");
  if (release.major != toolkit.major) change.support = flags_to_mark(HeaderChoice::Replaced, facts);
  Finding finding{.cause = &kOtherHeaders,
                  .evidence = fmt::format("{} has the headers of CUDA {}, and nvcc is that of {}", dir, release.text(),
                                          toolkit.version()),
                  .repair = Repair{.action = change,
                                   .scope = is_all_broken ? Scope::Machine : Scope::Command,
                                   .description = "put this toolkit's own headers first"}};
  suggest_toolkit(finding, facts, "has those headers",
                  [&](const Toolkit& other) { return other.release() == release; });
  return {finding};
}

/// Files that do not use Thrust keep the project's CUB, and must not share its objects with this one.
bool may_share_cub_objects(const Invocation& invocation, const Facts& facts) {
  return meets_other_files(facts.command.as_given()) && any(facts.command.sources(), [&](const SourceFile& file) {
           const bool is_own_header = !has(invocation.sources(), file.path) && !contains("/" + file.path, "/cub/");
           return is_own_header && contains_any(file.text, {"CachingDeviceAllocator", "DoubleBuffer", "GridBarrier",
                                                            "GridEvenShare", "GridQueue", "InputIterator<"});
         });
}

Findings recover_own_cub(const std::string& dir, const Invocation& invocation, const Facts& facts,
                         const Diagnostics& failure) {
  const std::string cub = find_header(facts.machine.toolkit(), "cub", facts);
  if (cub.empty()) return {};
  const CommandChange change = put_in_front({.links = {{"cub", cub}}}, facts);
  // A copy from before Thrust checked the version fails in other ways.
  if (!failure.shows(kOwnCub) && !facts.trials.compiles(change)) return decline("the toolkit's CUB does not help");

  Finding finding{.cause = &kOwnCub, .evidence = fmt::format("the CUB in {} does not fit the toolkit's Thrust", dir)};
  if (contains(facts.trials.preprocess(change), fmt::format("\"{}/cub/", dir))) {
    finding.remarks = {"the source needs a part of that copy, and one file cannot use two releases of CUB"};
    return {finding};
  }
  finding.repair = Repair{.action = change, .description = "use the toolkit's CUB"};
  if (may_share_cub_objects(invocation, facts)) {
    finding.repair->confidence = Confidence::Guess;
    finding.remarks = {"a header of the project holds objects of CUB, which files with the other CUB could not share"};
  }
  return {finding};
}

}  // namespace

constexpr Cause kOtherHeaders{
    .id = "headers-of-other-toolkit",
    .summary = "the include path has the headers of another toolkit than nvcc's own",
    .patterns = {"macro '__cudalaunch' passed 2 arguments", "macro '__cudalaunch' requires 2 arguments",
                 "cuda compiler and cuda toolkit headers are incompatible"},
    .sample = "a.cudafe1.stub.c:13:196: error: macro \"__cudaLaunch\" passed 2 arguments, but takes just 1",
    .fix = {"take nvcc, -I and -L from one toolkit; nvcc needs no -I for its own headers",
            "configure a new build directory with CUDACXX and CUDAToolkit_ROOT set to one toolkit"}};
constexpr Cause kOwnCub{
    .id = "own-cub-hides-toolkit",
    .summary = "a copy of CUB on the include path does not fit the toolkit's Thrust",
    .patterns = {"version of cub in your include path is not compatible"},
    .sample =
        "thrust/system/cuda/config.h:91:2: error: #error The version of CUB in your include path is not compatible "
        "with this release of Thrust.",
    .fix = {"take the copy off the include path: the toolkit has had CUB since CUDA 11"}};

Findings recover_shadowed_headers(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (invocation.sources().empty() || errors_in(failure).empty()) return {};
  const Strings dirs = invocation.items(Option::IncludePath);
  // Of the directories that have a header, only the first counts.
  const auto first_with = [&](std::initializer_list<std::string_view> headers) {
    return first_where(dirs, [&](const std::string& dir) {
      return any(headers,
                 [&](std::string_view header) { return facts.machine.exists(fmt::format("{}/{}", dir, header)); });
    });
  };
  const Toolkit& toolkit = facts.machine.toolkit();
  if (const std::string* dir = first_with({"cuda_runtime_api.h"}); dir != nullptr && toolkit.major != 0) {
    const Release release = release_of_headers(*dir, facts);
    if (release.major != 0 && release != toolkit.release()) {
      return recover_other_release(*dir, release, invocation, facts);
    }
  }
  const std::string* cub = first_with({"cub/version.cuh", "cub/cub.cuh"});
  const bool is_of_overlay = cub != nullptr && !has(facts.command.requested().items(Option::IncludePath), *cub);
  if (cub == nullptr || is_of_overlay || !failure.mentions("thrust/") ||
      facts.machine.exists(*cub + "/thrust/version.h")) {
    return explain(failure, {&kOwnCub});
  }
  return recover_own_cub(*cub, invocation, facts, failure);
}

}  // namespace nvcc_shim
