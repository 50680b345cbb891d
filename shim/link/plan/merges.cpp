#include "link/plan/merges.h"

#include <memory>

#include "base/symbols.h"
#include "objects/ptx.h"

namespace nvcc_shim {
namespace {

using Kind = Obstacle::Kind;
using Modules = std::map<UnitIndex, std::unique_ptr<PtxModule>>;

std::string embedded_ptx(const ObjectFile& object) {
  for (const Fatbin& fatbin : object.fatbins()) {
    for (const FatbinImage& image : fatbin) {
      if (image.arch.is_ptx()) return image.unpack();
    }
  }
  return "";
}

/// A static variable's name without the prefix that makes it unique: __nv_static_25_<25 characters>_name.
std::string source_name_of(const std::string& variable) {
  const std::string_view rest = after(variable, "__nv_static_");
  const size_t skipped = before(rest, "_").size() + static_cast<size_t>(leading_number(rest)) + 2;
  return rest.size() > skipped ? demangle(std::string(rest.substr(skipped))) : demangle(variable);
}

struct Comparison {
  bool is_known = true;
  bool differs = false;
  std::string state;
};

Comparison compare(const std::string& symbol, const std::vector<UnitIndex>& units, const Modules& modules) {
  Comparison result;
  Strings fingerprints;
  for (const UnitIndex unit : units) {
    const PtxModule& module = *modules.at(unit);
    result.is_known = result.is_known && module.defines(symbol);
    if (module.defines(symbol)) add_once(fingerprints, module.fingerprint(symbol));
    if (result.state.empty()) result.state = module.local_state_of(symbol);
  }
  result.differs = fingerprints.size() > 1;
  return result;
}

/// nvlink keeps one of several weak definitions of a name, where whole-program compilation gave each file its own. That
/// is harmless only if all do the same and none touches a variable of its own file. The PTX in the objects usually
/// shows this. Where it differs or is missing, the files are compiled again without optimisation to be sure.
class MergeCheck {
 public:
  explicit MergeCheck(Twins& twins) : twins_(twins) {}

  std::optional<Obstacle> check(const std::string& symbol, const std::vector<UnitIndex>& units) {
    Obstacle obstacle{.kind = Kind::DefinedTwice, .symbol = symbol};
    for (const UnitIndex unit : units) obstacle.files.push_back(twins_.source_name(unit));
    const auto is_strong = [&](UnitIndex unit) { return !twins_.relocatable(unit).device().weak.contains(symbol); };
    if (std::count_if(units.begin(), units.end(), is_strong) > 1) return obstacle;
    if (is_toolkit_symbol(symbol)) return std::nullopt;

    for (const UnitIndex unit : units) {
      if (!optimised_.contains(unit)) {
        optimised_[unit] = std::make_unique<PtxModule>(embedded_ptx(twins_.relocatable(unit)));
      }
    }
    Comparison comparison = compare(symbol, units, optimised_);
    if (comparison.state.empty() && (comparison.differs || !comparison.is_known)) {
      // One source can be optimised differently in two files, so only unoptimised code can show a real difference.
      const Comparison plain = compare(symbol, units, plain_modules(units));
      if (plain.is_known) {
        comparison.differs = plain.differs;
        if (!comparison.is_known) comparison.state = plain.state;
      }
    }
    if (comparison.state.empty() && !comparison.differs) return std::nullopt;
    obstacle.kind = comparison.state.empty() ? Kind::BodiesDiffer : Kind::UsesLocalState;
    obstacle.detail = source_name_of(comparison.state);
    return obstacle;
  }

 private:
  const Modules& plain_modules(std::vector<UnitIndex> units) {
    std::erase_if(units, [&](UnitIndex unit) { return plain_.contains(unit); });
    std::vector<Product> products = twins_.replay(units, Replay::Goal::PlainPtx);
    for (size_t i = 0; i < units.size(); ++i) {
      plain_[units[i]] = std::make_unique<PtxModule>(std::move(products[i].bytes));
    }
    return plain_;
  }

  Twins& twins_;
  Modules optimised_;
  Modules plain_;
};

}  // namespace

std::vector<Obstacle> find_harmful_merges(Twins& twins, const std::vector<UnitIndex>& members) {
  const auto is_the_shims = [&](UnitIndex unit) {
    return !twins.units()[unit].is_relocatable || twins.file(unit).object.is_repaired();
  };
  if (!any(members, is_the_shims)) return {};
  std::map<std::string, std::vector<UnitIndex>> definers;
  for (const UnitIndex unit : members) {
    for (const std::string& symbol : twins.relocatable(unit).device().defined) definers[symbol].push_back(unit);
  }
  std::vector<Obstacle> obstacles;
  MergeCheck merges(twins);
  for (const auto& [symbol, units] : definers) {
    if (units.size() < 2 || !any(units, is_the_shims)) continue;
    if (auto obstacle = merges.check(symbol, units)) obstacles.push_back(std::move(*obstacle));
  }
  return obstacles;
}

bool has_mergeable_state(const ObjectFile& object) {
  const DeviceSymbols& symbols = object.device();
  if (all(symbols.variables, is_toolkit_constant)) return false;

  const PtxModule module(embedded_ptx(object));
  return any(symbols.weak, [&](const std::string& symbol) {
    if (is_toolkit_symbol(symbol) || symbol.starts_with("_ZT")) return false;
    const bool has_host_stub = object.host().defined.contains(symbol);
    return symbols.variables.contains(symbol) ||
           (has_host_stub && (!module.defines(symbol) || !module.local_state_of(symbol).empty()));
  });
}

}  // namespace nvcc_shim
