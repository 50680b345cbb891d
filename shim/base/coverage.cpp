#include "base/coverage.h"

#include <algorithm>

#include "base/lists.h"

namespace nvcc_shim {

std::vector<Module> modules_without_code(const DeviceCode& code, int gpu, std::optional<Release> driver) {
  const auto serves = [&](const Module& module) {
    const bool takes_ptx = !driver || *driver >= module.ptx_needs;
    return any(module.archs, [&](const Arch& arch) {
      return arch.serves(gpu) && (arch.is_machine() || (arch.is_ptx() && takes_ptx));
    });
  };
  const bool can_link_again = !code.link_inputs.empty() && all(code.link_inputs, serves);
  return those_where(code.modules, [&](const Module& module) {
    return !serves(module) && !(can_link_again && all(module.archs, &Arch::is_machine));
  });
}

Archs archs_of(const std::vector<Module>& modules) {
  Archs archs;
  for (const Module& module : modules) {
    for (const Arch& arch : module.archs) add_once(archs, arch);
  }
  std::sort(archs.begin(), archs.end());
  return archs;
}

}  // namespace nvcc_shim
