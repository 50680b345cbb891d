// Finds the word that a mistyped one was meant to be.
#pragma once

#include "base/text.h"

namespace nvcc_shim {

/// Swapping two neighbours counts as one edit. Only the start of a word that is too long to be a name counts.
size_t edit_distance(std::string_view a, std::string_view b);

std::string nearest(std::string_view word, const Strings& choices);

}  // namespace nvcc_shim
