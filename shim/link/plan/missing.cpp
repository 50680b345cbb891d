#include "link/plan/missing.h"

namespace nvcc_shim {

// The reasons in the order of how sure they are: an object that seems to define the symbol but has no twin, a shared
// library or merged object that holds it, a definition for the host alone, and last no definition at all.
Obstacle why_missing(Twins& twins, const Need& need) {
  using Kind = Obstacle::Kind;
  const std::string& symbol = need.symbol;
  const std::string user = twins.source_name(need.user);
  Strings unseen;
  for (UnitIndex unit = 0; unit < twins.size(); ++unit) {
    if (twins.problem(unit).empty()) continue;
    if (twins.units()[unit].hints_at(symbol)) {
      return {Kind::NoTwin, symbol, user, {twins.file(unit).id.name}, twins.problem(unit)};
    }
    unseen.push_back(twins.file(unit).id.name);
  }
  for (const LinkFile& file : twins.inputs().files()) {
    const HostFile& host = file.object.host();
    const bool has_name = host.defined.contains(symbol) || (host.is_shared && host.hidden.contains(symbol));
    if (host.is_shared && host.is_cuda && (has_name || file.object.device().variables.contains(symbol))) {
      return {Kind::InSharedLibrary, symbol, user, {file.id.name}};
    }
    if (has_name && file.object.is_mixed()) {
      return {Kind::NoTwin, symbol, user, {file.id.name}, "`ld -r` has merged it with other objects"};
    }
    if (has_name && unseen.empty()) return {Kind::HostOnly, symbol, user, {file.id.name}};
  }
  return {Kind::DefinedNowhere, symbol, user, unseen};
}

}  // namespace nvcc_shim
