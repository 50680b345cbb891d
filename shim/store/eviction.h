// Keeps directories of entries within a size.
#pragma once

#include "support/files.h"

namespace nvcc_shim {

uint64_t size_of(const std::vector<fs::path>& shelves);

/// Removes the entries of the first shelf first, and of each the least recently used. Marks and drafts go after a day.
void evict(const std::vector<fs::path>& shelves, uint64_t size_limit);

}  // namespace nvcc_shim
