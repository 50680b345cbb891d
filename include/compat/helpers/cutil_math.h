// Supplied by nvcc-shim in place of the GPU Computing SDK's header, which the samples later renamed.
#pragma once
#pragma GCC system_header
#include "helper_math.h"
