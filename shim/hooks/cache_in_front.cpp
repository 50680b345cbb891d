#include "hooks/cache_in_front.h"

#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "engine/engine.h"
#include "engine/project_sources.h"
#include "process/process_tree.h"

namespace nvcc_shim {
bool is_replayed_by_cache(const Invocation& invocation) {
  if (!invocation.has(Option::Dryrun) || invocation.phase() != Phase::Compile || invocation.cuda_sources().size() != 1) return false;
  const std::vector<ProcessInfo> parents = ancestors();
  return !parents.empty() && parents.front().name == "sccache";
}

Result build_for_cache(Workspace& workspace, const std::vector<Policy>& policies, const Invocation& dry_run) {
  return build(workspace, policies, dry_run);
}

}  // namespace nvcc_shim
