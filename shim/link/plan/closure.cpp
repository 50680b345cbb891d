#include "link/plan/closure.h"

#include <tuple>

#include "base/symbols.h"
#include "base/text.h"

namespace nvcc_shim {
namespace {

class Closer {
 public:
  explicit Closer(const std::vector<Unit>& units) : units_(units) {}

  void add(size_t unit, const std::optional<Need>& because) {
    closure_.members.push_back({unit, because});
    defined_.insert(symbols(unit).defined.begin(), symbols(unit).defined.end());
  }

  Closure finish(bool thorough) {
    for (size_t next = 0; next < closure_.members.size();) {  // which grows
      const size_t user = closure_.members[next++].unit;
      for (const std::string& symbol : symbols(user).undefined) satisfy({symbol, user});
    }
    // A function under #ifdef __CUDA_ARCH__ leaves no hint, so only twins can show that it is defined nowhere.
    const auto may_be_hidden = [&](const Need& need) {
      return (thorough || symbols(need.user).called.contains(need.symbol)) &&
             where([&](const Unit& unit) { return !unit.symbols && unit.hints_at(need.symbol); }).empty();
    };
    if (closure_.to_probe.empty() && any(closure_.missing, may_be_hidden)) closure_.to_probe = where(can_be_probed);
    return std::move(closure_);
  }

 private:
  static bool can_be_probed(const Unit& unit) { return !unit.symbols && unit.can_have_twin; }

  [[nodiscard]] const DeviceSymbols& symbols(size_t unit) const { return units_[unit].symbols.value(); }

  template <class Test>
  [[nodiscard]] std::vector<size_t> where(Test test) const {
    std::vector<size_t> found;
    for (size_t index = 0; index < units_.size(); ++index) {
      if (test(units_[index])) found.push_back(index);
    }
    return found;
  }

  void satisfy(const Need& need) {
    const std::string& symbol = need.symbol;
    if (defined_.contains(symbol)) return;
    auto definers = where([&](const Unit& unit) { return unit.symbols && unit.symbols->defined.contains(symbol); });
    if (!any(definers, [&](size_t unit) { return units_[unit].is_relocatable; })) {
      const auto hinted = where([&](const Unit& unit) { return can_be_probed(unit) && unit.hints_at(symbol); });
      for (const size_t unit : hinted) add_once(closure_.to_probe, unit);
      if (!hinted.empty()) return;
    }
    if (definers.empty()) {
      if (!is_device_runtime(symbol)) closure_.missing.push_back(need);
      return;
    }
    // As a linker would: a strong definition before a weak one, an object before an archive's member.
    const auto rank = [&](size_t unit) {
      return std::tuple(!units_[unit].is_relocatable, symbols(unit).weak.contains(symbol), !units_[unit].is_linked);
    };
    std::stable_sort(definers.begin(), definers.end(), [&](size_t a, size_t b) { return rank(a) < rank(b); });
    add(definers.front(), need);
    std::erase_if(definers, [&](size_t unit) { return rank(unit) != std::tuple(true, false, false); });
    if (definers.size() > 1 && closure_.members.back().unit == definers.front()) {
      closure_.clashes.push_back({need, definers});
    }
  }

  const std::vector<Unit>& units_;
  Closure closure_;
  Symbols defined_;
};

}  // namespace

Closure close_over(const std::vector<Unit>& units, const std::vector<size_t>& roots, bool thorough) {
  Closer closer(units);
  for (const size_t root : roots) closer.add(root, std::nullopt);
  return closer.finish(thorough);
}

}  // namespace nvcc_shim
