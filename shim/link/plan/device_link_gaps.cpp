#include "link/plan/device_link_gaps.h"

#include <map>

#include "base/symbols.h"
#include "objects/object_file.h"

namespace nvcc_shim {
namespace {

/// The links that register a module that is not there, or one that another link registers too.
std::set<size_t> unsound_links(const std::vector<RelocatableModule>& modules, const std::vector<ExistingLink>& links,
                               const Strings& foreign_ids) {
  Symbols present(foreign_ids.begin(), foreign_ids.end());
  for (const RelocatableModule& module : modules) present.insert(module.ids.begin(), module.ids.end());
  std::map<std::string, int> registrations;
  for (const ExistingLink& link : links) {
    for (const std::string& id : link.ids) ++registrations[id];
  }
  const auto is_wrong = [&](const std::string& id) {
    return registrations[id] > 1 || (!is_device_runtime_module(id) && !present.contains(id));
  };
  std::set<size_t> unsound;
  for (size_t link = 0; link < links.size(); ++link) {
    if (links[link].ids.empty() || any(links[link].ids, is_wrong)) unsound.insert(link);
  }
  return unsound;
}

std::vector<size_t> uncovered_modules(const std::vector<RelocatableModule>& modules,
                                      const std::vector<ExistingLink>& links, const std::set<size_t>& dropped) {
  Symbols covered;
  for (size_t link = 0; link < links.size(); ++link) {
    if (!dropped.contains(link)) covered.insert(links[link].ids.begin(), links[link].ids.end());
  }
  std::vector<size_t> uncovered;
  for (size_t module = 0; module < modules.size(); ++module) {
    if (!all(modules[module].ids, [&](const std::string& id) { return covered.contains(id); })) {
      uncovered.push_back(module);
    }
  }
  return uncovered;
}

/// What the modules of a link define.
Symbols symbols_inside(const ExistingLink& link, const std::vector<RelocatableModule>& modules) {
  const Symbols ids(link.ids.begin(), link.ids.end());
  Symbols inside;
  for (const RelocatableModule& module : modules) {
    if (!any(module.ids, [&](const std::string& id) { return ids.contains(id); })) continue;
    inside.insert(module.symbols->defined.begin(), module.symbols->defined.end());
  }
  return inside;
}

/// Whether one of the loose modules cannot be device-linked apart from those of the link.
bool must_join(const ExistingLink& link, const std::vector<size_t>& loose,
               const std::vector<RelocatableModule>& modules) {
  if (loose.empty()) return false;
  const Symbols inside = symbols_inside(link, modules);
  const bool has_runtime = any(link.ids, is_device_runtime_module);  // which a program can hold only once
  return any(loose, [&](size_t module) {
    const DeviceSymbols& symbols = *modules[module].symbols;
    const auto is_inside = [&](const std::string& symbol) {
      return inside.contains(symbol) || (has_runtime && is_device_runtime(symbol));
    };
    const auto is_shared_state = [&](const std::string& symbol) {
      return symbols.variables.contains(symbol) && !is_toolkit_symbol(symbol) && inside.contains(symbol);
    };
    return any(symbols.undefined, is_inside) || any(symbols.weak, is_shared_state);
  });
}

}  // namespace

// A program may hold several device links, as long as each is closed and no module is in two. So the build's own links
// stay where they can. Unsound ones go first. Their modules are then loose, and a loose module may need something
// inside a link that was sound, which must then go too. This repeats until no more links go.
DeviceLinkGaps find_device_link_gaps(const std::vector<RelocatableModule>& modules,
                                     const std::vector<ExistingLink>& links, const Strings& foreign_ids) {
  std::set<size_t> dropped = unsound_links(modules, links, foreign_ids);
  for (;;) {
    const std::vector<size_t> loose = uncovered_modules(modules, links, dropped);
    const size_t known = dropped.size();
    for (size_t link = 0; link < links.size(); ++link) {
      if (!dropped.contains(link) && must_join(links[link], loose, modules)) dropped.insert(link);
    }
    if (dropped.size() == known) return {loose, {dropped.begin(), dropped.end()}};
  }
}

}  // namespace nvcc_shim
