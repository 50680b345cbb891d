// Proves from PTX that a kernel need not wait for its children.
#pragma once

#include <string>
#include <string_view>

namespace nvcc_shim {

/// Why something may depend on a dropped cudaDeviceSynchronize of this module; or nothing.
std::string find_dependence_on_synchronize(std::string_view ptx);

}  // namespace nvcc_shim
