// The symbols of device code, from its cubins or else its PTX.
#pragma once

#include "nvcc_shim/link_facts.h"
#include "objects/fatbin.h"

namespace nvcc_shim {

void add_symbols(const Fatbin& fatbin, DeviceSymbols& symbols);

}  // namespace nvcc_shim
