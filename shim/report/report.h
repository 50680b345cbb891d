// The repairs on record under the working directory, each with its permanent fix.
#pragma once

#include "nvcc_shim/policy.h"
#include "store/journal.h"

namespace nvcc_shim {

struct ReportItem {
  JournalNote note;  // with its paths from the working directory
  std::string output;
  std::string advice;
};

std::vector<ReportItem> repairs_here(Journal& journal, const std::vector<Policy>& policies);

std::string as_text(const std::vector<ReportItem>& items);
std::string as_json(const std::vector<ReportItem>& items);

}  // namespace nvcc_shim
