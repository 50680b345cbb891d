// Finds extern device declarations in preprocessed source.
#pragma once

#include "base/text.h"

namespace nvcc_shim {

/// Every name that such a declaration may declare, and some that it does not.
/// With macros expanded, a variable that is not among them is certainly not extern.
Strings extern_device_names(std::string_view preprocessed);

}  // namespace nvcc_shim
