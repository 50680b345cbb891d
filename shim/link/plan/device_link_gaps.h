// Which of a link's own device links can stay, and what they leave out: a pure function of symbol tables.
#pragma once

#include <vector>

#include "nvcc_shim/link_facts.h"

namespace nvcc_shim {

/// A relocatable object that the link uses.
struct RelocatableModule {
  Strings ids;
  const DeviceSymbols* symbols = nullptr;
};

/// An object made by -dlink.
struct ExistingLink {
  Strings ids;  // none for a placeholder
};

/// Positions in the two lists that `find_device_link_gaps` was given.
struct DeviceLinkGaps {
  std::vector<size_t> modules;  // to be device-linked
  std::vector<size_t> links;    // to be dropped
};

/// `foreign_ids` are modules in shared libraries, which a device link may register too.
DeviceLinkGaps find_device_link_gaps(const std::vector<RelocatableModule>& modules,
                                     const std::vector<ExistingLink>& links, const Strings& foreign_ids = {});

}  // namespace nvcc_shim
