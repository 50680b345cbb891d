// Chooses the targets that stand in for those that a toolkit does not offer.
#pragma once

#include <map>

#include "nvcc_shim/facts.h"

namespace nvcc_shim {

struct Retargeting {
  std::vector<Target> targets;
  Archs removed;  // all that the command names and the toolkit lacks
  Archs too_old;
  std::map<int, int> renamed;
  /// For each GPU that is newer than the toolkit, the PTX that it gets.
  std::map<int, Arch> stand_ins;
  /// This machine's GPUs that get a target of their own beside those.
  std::vector<int> local_extras;
};

/// The toolkit must offer at least one architecture.
Retargeting retarget(const Invocation& invocation, const Facts& facts);

bool is_offered(const Arch& arch, const Toolkit& toolkit);

/// Whether -arch is `native`, `all` or the like.
bool names_keyword(const Invocation& invocation);

/// These phases give one image, and -dlto takes only -arch.
bool takes_one_target(const Invocation& invocation);
bool makes_only_machine_code(const Invocation& invocation);
/// The -arch that stands for the target in such a command.
Arch sole_arch(const Invocation& invocation, const Target& target);

}  // namespace nvcc_shim
