#include "policies/other_toolkits.h"

#include <fmt/core.h>

#include "base/text.h"

namespace nvcc_shim {

bool suggest_toolkit(Finding& finding, const Facts& facts, const std::string& merit,
                     const std::function<bool(const Toolkit&)>& serves) {
  const std::vector<Toolkit> others = facts.machine.other_toolkits();
  const Toolkit* better = first_where(others, serves);
  if (better == nullptr) return false;
  finding.remarks.push_back(fmt::format("CUDA {} is installed too, and {}; NVCC_SHIM_NVCC={} selects it",
                                        better->version(), merit, shell_quote(better->nvcc)));
  return true;
}

std::string find_header(const Toolkit& toolkit, const std::string& header, const Facts& facts) {
  for (const std::string& dir : toolkit.include_dirs) {
    if (std::string path = fmt::format("{}/{}", dir, header); facts.machine.exists(path)) return path;
  }
  return "";
}

}  // namespace nvcc_shim
