// Which of a link's own device links can stay, and what they leave out: a pure function of symbol tables.
#pragma once

#include <vector>

#include "nvcc_shim/link_facts.h"

namespace nvcc_shim {

/// A relocatable object that the link uses.
struct Module {
  Strings ids;
  const DeviceSymbols* symbols = nullptr;
};

/// An object made by -dlink.
struct ExistingLink {
  Strings ids;  // none for a placeholder
};

struct DeviceLinkGaps {
  std::vector<size_t> modules;  // to be device-linked
  std::vector<size_t> links;    // to be dropped
};

/// `foreign_ids` are modules in shared libraries, which a device link may register too.
DeviceLinkGaps find_device_link_gaps(const std::vector<Module>& modules, const std::vector<ExistingLink>& links,
                                     const Strings& foreign_ids = {});

/// The architectures that objects with these images can all be linked for. PTX only if there is no machine code.
Archs common_archs(const std::vector<Archs>& objects);

/// Whether a device link for `arch` finds code in every object.
bool all_serve(const std::vector<Archs>& objects, const Arch& arch);

}  // namespace nvcc_shim
