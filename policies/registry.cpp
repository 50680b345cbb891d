#include "policies/registry.h"

#include "base/text.h"

// The command line first, then the source, then the link, as that is the order in which nvcc fails.
// clang-format off
#define NVCC_SHIM_POLICIES(POLICY) \
  POLICY(dead_paths)               \
  POLICY(machine64)                \
  POLICY(dialect)                  \
  POLICY(host_flags)               \
  POLICY(arch)                     \
  POLICY(double_demotion)          \
  POLICY(legacy_api)               \
  POLICY(warp_sync)                \
  POLICY(device_properties)        \
  POLICY(removed_features)         \
  POLICY(rdc)                      \
  POLICY(device_link)              \
  POLICY(kernel_visibility)        \
  POLICY(runtime_libs)             \
  POLICY(c_linkage)
// clang-format on

namespace nvcc_shim {

#define DECLARE(name) Policy name##_policy();
NVCC_SHIM_POLICIES(DECLARE)

const std::vector<Policy>& all_policies() {
#define MAKE(name) name##_policy(),
  static const std::vector<Policy> policies = {NVCC_SHIM_POLICIES(MAKE)};
  return policies;
}

const Policy* find_policy(std::string_view name) {
  return first_where(all_policies(), [&](const Policy& policy) { return policy.name == name; });
}

const Cause* find_cause(std::string_view id) {
  for (const Policy& policy : all_policies()) {
    for (const Cause* cause : policy.causes) {
      if (cause->id == id) return cause;
    }
  }
  return nullptr;
}

}  // namespace nvcc_shim
