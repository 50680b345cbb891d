#include "policies/rdc/obstacles.h"

#include "policies/rdc/causes.h"

namespace nvcc_shim::rdc {

Finding explain_obstacle(const Obstacle& obstacle) {
  using enum Obstacle::Kind;
  const std::string name = demangle(obstacle.symbol);
  const std::string files = listing(obstacle.files);
  const std::string use = obstacle.user + " uses " + name + " in device code";
  const std::string boundary(kInSharedLibrary.summary);
  const auto harmful_merge = [&](const std::string& difference) {
    return files + " need relocatable device code, but " + difference +
           ", and a device link would silently keep only one";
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
        finding.remarks = {"the shim could not look into " + files + "; rebuild them through the shim"};
      }
      break;
    case HostOnly:
      say(kUndefined, use + ", but " + files + " defines it only for the host");
      finding.fix = "mark its definition __host__ __device__, in a file that nvcc compiles as CUDA (.cu, or -x cu)";
      break;
    case InSharedLibrary: say(kInSharedLibrary, use + ", but it is inside " + files + ", and " + boundary); break;
    case NoTwin:
      say(kNoRecipe, files + " must be compiled again with -rdc=true to share " + name + ", but " + obstacle.detail);
      break;
    case DefinedTwice:
      say(kDefinedTwice, files + " each define " + name + ", so they cannot share one device link");
      finding.verdict = Verdict::Refuse;
      break;
    case BodiesDiffer:
      say(kHarmfulMerge, harmful_merge("define " + name + " differently"));
      finding.verdict = Verdict::Refuse;
      break;
    case UsesLocalState:
      say(kHarmfulMerge, harmful_merge("each has a " + name + " that uses its own file's " + obstacle.detail));
      finding.verdict = Verdict::Refuse;
      break;
    case MaybeInSharedLibrary:
      say(kInSharedLibrary,
          use + " and has a private copy of it; " + files + " has a variable of that name, but " + boundary);
      finding.verdict = Verdict::Warn;
      break;
    case UnsettledExtern:
      say(kSuspectVariable, obstacle.user + " and " + files + " both have a device variable " + name +
                                "; if one declares it extern, it is not shared");
      finding.remarks = {"the shim cannot check " + obstacle.user + ", since " + obstacle.detail};
      finding.verdict = Verdict::Warn;
      break;
  }
  return finding;
}

}  // namespace nvcc_shim::rdc
