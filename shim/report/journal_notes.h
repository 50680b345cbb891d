// Turns the notes on a command into what the journal keeps of it.
#pragma once

#include "engine/result.h"
#include "store/records.h"

namespace nvcc_shim {

/// A repair that changes what an earlier one put in becomes one note with it, so that every change in the journal
/// starts from arguments that the user can find in the build.
std::vector<JournalNote> journal_notes(const Notes& notes, const Invocation& requested, const std::string& output);

}  // namespace nvcc_shim
