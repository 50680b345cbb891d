#include "base/spelling.h"

namespace nvcc_shim {

// The optimal string alignment distance: cost(i, j) turns the first i letters of `a` into the first j of `b`.
size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr size_t kLongestName = 64;
  a = a.substr(0, kLongestName);
  b = b.substr(0, kLongestName);
  std::vector<size_t> table((a.size() + 1) * (b.size() + 1));
  const auto cost = [&](size_t i, size_t j) -> size_t& { return table[i * (b.size() + 1) + j]; };
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      cost(i, j) = i + j;
      if (i == 0 || j == 0) continue;
      cost(i, j) = std::min({cost(i - 1, j), cost(i, j - 1), cost(i - 1, j - 1)}) + 1;
      if (a[i - 1] == b[j - 1]) cost(i, j) = cost(i - 1, j - 1);
      const bool is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (is_swap) cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + 1);
    }
  }
  return table.back();
}

std::string nearest(std::string_view word, const Strings& choices) {
  std::string best;
  size_t least = std::string::npos;
  for (const std::string& choice : choices) {
    const size_t distance = edit_distance(word, choice);
    if (distance >= least) continue;
    least = distance;
    best = choice;
  }
  return best;
}

}  // namespace nvcc_shim
