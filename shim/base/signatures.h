// Compares the types that two files give one function.
#pragma once

#include "nvcc_shim/signature.h"

namespace nvcc_shim {

/// What the mangled name of a plain function tells: its parameters.
Signature signature_of(const std::string& symbol);

/// The first way in which a call of one could not reach the other, as "parameter 2"; or nothing.
std::string first_difference(const Signature& one, const Signature& other);

}  // namespace nvcc_shim
