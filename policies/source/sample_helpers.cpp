// The helpers of the CUDA samples and of the GPU Computing SDK, which no toolkit has any more.
#include "policies/source/supply.h"
#include "policies/source/unknown_names.h"

namespace nvcc_shim {
namespace {

constexpr Cause kSampleHelpers{.id = "sample-helpers",
                               .summary = "the samples' helper headers left the toolkit in CUDA 11.6",
                               .patterns = kMissingFile,
                               .sample = "a.cu:1:10: fatal error: helper_cuda.h: No such file or directory",
                               .fix = {"get NVIDIA's cuda-samples repository, and add its Common directory with -I"},
                               .accepts = [](const Match& match) {
                                 const std::string name = base_name(match.subject());
                                 return starts_with_any(
                                     name, {"helper_cuda", "helper_functions.", "helper_math.", "helper_timer.",
                                            "helper_string.", "helper_image.", "helper_gl.", "helper_cusolver."});
                               }};

constexpr Cause kCutil{
    .id = "sdk-cutil",
    .summary = "the GPU Computing SDK's cutil and shrUtils were removed in CUDA 5.0",
    .patterns = kMissingFile,
    .sample = "a.cu:1:10: fatal error: cutil.h: No such file or directory",
    .fix =
        {"use helper_cuda.h from NVIDIA's cuda-samples (checkCudaErrors for CUDA_SAFE_CALL), or check errors directly"},
    .accepts = [](const Match& match) {
      return starts_with_any(lower(base_name(match.subject())), {"cutil", "shrutil", "shrqatest"});
    }};

// This is no supplied part, which would show that the source is old. New projects use the helpers too.
constexpr const char* kSwitch = "-DNVCC_SHIM_HELPERS";

bool has_own_form(std::string_view header) {
  return is_one_of(header, {"helper_cuda.h", "helper_functions.h", "helper_image.h", "helper_math.h", "helper_string.h",
                            "helper_timer.h", "cutil.h", "cutil_inline.h", "cutil_math.h"});
}

/// Where the installers put the samples and the SDK, and where people clone them.
Strings usual_roots(const Facts& facts) {
  const std::string home = facts.machine.variable("HOME");
  Strings roots = {facts.machine.toolkit().root + "/samples", "/usr/share/doc/nvidia-cuda-toolkit/examples",
                   "/usr/src/cuda-samples"};
  for (const std::string& parent : {std::string("/usr/local"), std::string("/opt"), home}) {
    Strings names = facts.machine.names_in(parent);
    std::ranges::reverse(names);  // the newest release first
    for (const std::string& name : names) {
      const std::string path = fmt::format("{}/{}", parent, name);
      if (starts_with_any(name, {"cuda", "NVIDIA_"})) append(roots, {path, path + "/samples", path + "/C"});
    }
  }
  return roots;
}

/// The directory of a copy on this machine, the project's own first. The SDK's header is of no use without its library.
std::string find_copy(const std::string& header, const Facts& facts) {
  Strings roots = {".", "..", "../..", "../../.."};
  append(roots, usual_roots(facts));
  for (const std::string& root : roots) {
    for (const char* place : {"/Common", "/common/inc"}) {
      std::string dir = root + place;
      const bool needs_library = header.starts_with("cutil") && header != "cutil_math.h";
      if (!facts.machine.exists(fmt::format("{}/{}", dir, header))) continue;
      if (!needs_library || facts.machine.exists(root + "/lib/libcutil_x86_64.a")) return dir;
    }
  }
  return "";
}

/// A directory in which a relative path into the samples, such as ../../common/inc/helper_cuda.h, leads to the header.
std::string reach_by_path(std::string path, const std::string& dir, const Facts& facts) {
  std::string start;
  for (; path.starts_with("../"); path.erase(0, 3)) start += "/up";
  const Overlay overlay{.files = {{path, fmt::format("#include \"{}/{}\"\n", dir, base_name(path))},
                                  {fmt::format(".{}/empty", start), ""}}};
  return facts.trials.make_overlay(overlay) + start;
}

Findings supply_header(const Cause& cause, const Match& missing, const Invocation& invocation, const Facts& facts) {
  Finding finding = finding_from(cause, {missing});
  const std::string path = missing.subject();
  const std::string header = base_name(path);
  const std::string copy = path == header ? find_copy(header, facts) : "";
  if (copy.empty() && !has_own_form(header)) return {finding};
  std::string dir = copy.empty() ? facts.trials.supply_headers() + "/helpers" : copy;
  if (path != header) {
    // Any other path is to a header of the project's own.
    const bool leads_into_samples = contains_any(path, {"common/inc/" + header, "Common/" + header});
    if (path.starts_with('/') || !leads_into_samples) return {finding};
    dir = reach_by_path(path, dir, facts);
  }
  if (searches(invocation, dir)) return {finding};

  CommandChange change{.support = search_last(invocation, dir)};
  if (copy.empty() && !invocation.has_flag(kSwitch)) change.support.emplace_back(kSwitch);
  finding.repair = for_this_source(invocation, change);
  finding.repair->description = copy.empty() ? "supply the shim's own form of it" : "use the copy in " + copy;
  if (!copy.empty()) finding.fix = "add " + shell_quote("-I" + copy);
  return {finding};
}

Findings recover_library(Match missing, const Invocation& invocation, const Facts& facts) {
  missing.captures = {std::string(before(missing.subject(), ":"))};  // after which a newer ld gives the reason
  Finding finding = finding_from(kCutil, {missing});
  const std::string copy = find_copy("cutil.h", facts);
  const std::string flag = fmt::format("-L{}/../../lib", copy);
  const bool is_there = facts.machine.exists(fmt::format("{}/lib{}.a", flag.substr(2), missing.subject()));
  if (copy.empty() || !is_there || invocation.has_flag(flag)) {
    return drop_libraries(finding, invocation, facts, {"cutil", "shrutil"}, "cut");
  }
  finding.repair = Repair{add_flags({flag})};
  return {finding};
}

Findings explain_lacking_names(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (!invocation.has_flag(kSwitch)) return {};
  const std::vector<Match> lacking = those_where(unknown_names(failure, facts), [](const Match& match) {
    const std::string name = match.subject();
    const auto starts_word = [&](std::string_view prefix) {
      return name.starts_with(prefix) && is_upper(name[prefix.size()]);
    };
    return any(std::array{"sdk", "cut", "cutil", "shr", "CUT_", "findCuda", "_ConvertSMVer2"}, starts_word) ||
           is_one_of(name, {"findIntegratedGPU", "compareDataAsFloatThreshold", "RUNTIME_EXCEPTION"});
  });
  if (lacking.empty()) return {};
  Finding finding =
      finding_from(starts_with_any(lower(lacking[0].subject()), {"cut", "shr"}) ? kCutil : kSampleHelpers, lacking);
  finding.evidence = "the shim's own form of the helpers lacks " + listing(subjects_of(lacking));
  return {finding};
}

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  for (const Cause* cause : {&kSampleHelpers, &kCutil}) {
    const std::vector<Match> matches = failure.matches(*cause);
    if (matches.empty()) continue;
    if (!contains(matches.front().diagnostic.text, "find -l")) {
      return supply_header(*cause, matches.front(), invocation, facts);
    }
    if (is_link_without_cuda(invocation, facts)) return decline("this link has no CUDA code");
    return recover_library(matches.front(), invocation, facts);
  }
  return explain_lacking_names(invocation, facts, failure);
}

}  // namespace

Policy sample_helpers_policy() {
  return {
      .name = "sample-helpers",
      .was_part_of = "removed-features",
      .trigger = "Code includes helper_cuda.h, cutil.h or one of their kin, or links -lcutil.",
      .action =
          "Uses a copy on this machine. Otherwise supplies its own helper_cuda.h, helper_functions.h, "
          "helper_image.h, helper_math.h, helper_string.h, helper_timer.h, cutil.h, cutil_inline.h and cutil_math.h, "
          "and drops the library. Differences: their messages have other words, and a library's error is given by "
          "its number. A name that they lack is explained.",
      .example = {"nvcc -c a.cu", &kSampleHelpers, "supply the shim's own form of it"},
      .causes = {&kSampleHelpers, &kCutil},
      .recover = recover};
}

}  // namespace nvcc_shim
