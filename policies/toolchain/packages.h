// Which compiler a toolkit takes, and how to get it on this distribution.
#pragma once

#include "nvcc_shim/facts.h"

namespace nvcc_shim {

/// The newest major release of gcc that the toolkit's own check lets through, or 0 if it has none.
int newest_gcc_for(const Toolkit& toolkit, const Facts& facts);

/// An order for the user, as "install g++ 12: apt install g++-12".
std::string how_to_install_gxx(int major, const Facts& facts);

}  // namespace nvcc_shim
