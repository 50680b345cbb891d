#include "link/plan/resolution.h"

namespace nvcc_shim {

// A member that the closure draws from an archive may draw in more, so the two searches take turns.
Resolution resolve(Twins& twins, const std::vector<size_t>& more_roots, Search search) {
  std::set<size_t> forced;
  for (;;) {
    const std::vector<bool> linked = twins.inputs().linked(forced);
    std::vector<size_t> roots;
    for (size_t index = 0; index < twins.size(); ++index) {
      Unit& unit = twins.units()[index];
      unit.is_linked = linked[twins.file_index(index)];
      if (unit.is_linked && unit.is_relocatable) roots.push_back(index);
    }
    for (const size_t root : more_roots) add_once(roots, root);
    Closure closure = close_over(twins.units(), roots, search == Search::Thorough);
    if (search != Search::NoTwins && !closure.to_probe.empty()) {
      twins.probe(closure.to_probe);
      continue;
    }
    const size_t known = forced.size();
    for (const Closure::Member& member : closure.members) {
      if (!twins.units()[member.unit].is_linked) forced.insert(twins.file_index(member.unit));
    }
    if (forced.size() == known) return {std::move(closure), linked};
  }
}

}  // namespace nvcc_shim
