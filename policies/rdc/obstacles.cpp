#include "policies/rdc/obstacles.h"

#include <fmt/core.h>

#include "policies/rdc/causes.h"

namespace nvcc_shim::rdc {

Finding explain_obstacle(const Obstacle& obstacle) {
  using enum Obstacle::Kind;
  const std::string name = demangle(obstacle.symbol);
  const std::string files = listing(obstacle.files);
  const std::string use = fmt::format("{} uses {} in device code", obstacle.user, name);
  const std::string boundary(kInSharedLibrary.summary);
  const auto harmful_merge = [&](const std::string& difference) {
    return fmt::format("{} need relocatable device code, but {}, and a device link would silently keep only one", files,
                       difference);
  };

  Finding finding{.verdict = obstacle.silent ? Verdict::Refuse : Verdict::Explain};
  const auto say = [&](const Cause& cause, const std::string& evidence) {
    finding.cause = &cause;
    finding.evidence = evidence;
  };
  switch (obstacle.kind) {
    case DefinedNowhere:
      say(kUndefined, use + ", and no file of this link defines it");
      if (!files.empty()) {
        finding.remarks = {fmt::format("the shim could not look into {}; rebuild them through the shim", files)};
      }
      break;
    case HostOnly:
      say(kUndefined, fmt::format("{}, but {} defines it only for the host", use, files));
      finding.fix = "mark its definition __host__ __device__, in a file that nvcc compiles as CUDA (.cu, or -x cu)";
      break;
    case InSharedLibrary:
      say(kInSharedLibrary, fmt::format("{}, but it is inside {}, and {}", use, files, boundary));
      break;
    case NoTwin:
      say(kNoRecipe,
          fmt::format("{} must be compiled again with -rdc=true to share {}, but {}", files, name, obstacle.detail));
      break;
    case DefinedTwice:
      say(kDefinedTwice, fmt::format("{} each define {}, so they cannot share one device link", files, name));
      finding.verdict = Verdict::Refuse;
      break;
    case BodiesDiffer:
      say(kHarmfulMerge, harmful_merge(fmt::format("define {} differently", name)));
      finding.verdict = Verdict::Refuse;
      break;
    case UsesLocalState:
      say(kHarmfulMerge,
          harmful_merge(fmt::format("each has a {} that uses its own file's {}", name, obstacle.detail)));
      finding.verdict = Verdict::Refuse;
      break;
    case MaybeInSharedLibrary:
      say(kInSharedLibrary,
          fmt::format("{} and has a private copy of it; {} has a variable of that name, but {}", use, files, boundary));
      finding.verdict = Verdict::Warn;
      break;
    case UnsettledExtern:
      say(kSuspectVariable,
          fmt::format("{} and {} both have a device variable {}; if one declares it extern, it is not shared",
                      obstacle.user, files, name));
      finding.remarks = {fmt::format("the shim cannot check {}, since {}", obstacle.user, obstacle.detail)};
      finding.verdict = Verdict::Warn;
      break;
  }
  return finding;
}

}  // namespace nvcc_shim::rdc
