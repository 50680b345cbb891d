// Supplied by nvcc-shim in place of the CUDA samples' header: all helpers that need no CUDA.
#pragma once
#pragma GCC system_header
#include "helper_image.h"
#include "helper_string.h"
#include "helper_timer.h"
