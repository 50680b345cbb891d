// The latest repairs to each output. An output that builds without any has no entry.
#pragma once

#include "store/records.h"
#include "store/store.h"

namespace nvcc_shim {

class Journal {
 public:
  explicit Journal(Store& store) : store_(store) {}

  void write(const JournalEntry& entry);
  /// `output` is an absolute path.
  std::optional<JournalEntry> read(const std::string& output);
  std::vector<JournalEntry> entries();

 private:
  Store& store_;
};

}  // namespace nvcc_shim
