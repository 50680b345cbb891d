#include "link/coverage.h"

#include "objects/object_file.h"

namespace nvcc_shim {
namespace {

bool overlap(const Words& a, const Words& b) {
  return any(a, [&](const std::string& id) { return has(b, id); });
}

/// Whether the link registers a module that is not there, or one that another link registers too.
bool is_unsound(size_t index, const std::vector<Module>& modules, const std::vector<ExistingLink>& links,
                const Words& foreign_ids) {
  const Words& ids = links[index].ids;
  for (size_t other = 0; other < links.size(); ++other) {
    if (other != index && overlap(ids, links[other].ids)) return true;
  }
  return ids.empty() || any(ids, [&](const std::string& id) {
           return !is_device_runtime_module(id) && !has(foreign_ids, id) &&
                  !any(modules, [&](const Module& module) { return has(module.ids, id); });
         });
}

/// Whether `user` cannot be device-linked apart from `other`.
bool depends_on(const Module& user, const Module& other) {
  const auto is_in_other = [&](const std::string& symbol) { return other.symbols->defined.contains(symbol); };
  const auto is_shared_state = [&](const std::string& symbol) {
    return user.symbols->variables.contains(symbol) && !is_toolkit_symbol(symbol) && is_in_other(symbol);
  };
  return any(user.symbols->undefined, is_in_other) || any(user.symbols->weak, is_shared_state);
}

bool must_join(const ExistingLink& link, const Module& loose, const std::vector<Module>& modules) {
  // A program can hold the device runtime only once.
  if (any(link.ids, is_device_runtime_module) && any(loose.symbols->undefined, is_device_runtime)) return true;
  return any(modules, [&](const Module& module) { return overlap(module.ids, link.ids) && depends_on(loose, module); });
}

}  // namespace

Coverage check_coverage(const std::vector<Module>& modules, const std::vector<ExistingLink>& links,
                        const Words& foreign_ids) {
  Coverage coverage;
  for (size_t link = 0; link < links.size(); ++link) {
    if (is_unsound(link, modules, links, foreign_ids)) coverage.links.push_back(link);
  }
  for (bool grew = true; grew;) {
    Words covered;
    for (size_t link = 0; link < links.size(); ++link) {
      if (!has(coverage.links, link)) append(covered, links[link].ids);
    }
    coverage.modules.clear();
    for (size_t module = 0; module < modules.size(); ++module) {
      if (!all(modules[module].ids, [&](const std::string& id) { return has(covered, id); })) {
        coverage.modules.push_back(module);
      }
    }
    grew = false;
    for (size_t link = 0; link < links.size(); ++link) {
      const auto needs_it = [&](size_t module) { return must_join(links[link], modules[module], modules); };
      if (has(coverage.links, link) || !any(coverage.modules, needs_it)) continue;
      coverage.links.push_back(link);
      grew = true;
    }
  }
  return coverage;
}

bool all_serve(const std::vector<Archs>& objects, const Arch& arch) {
  const auto serves = [&](const Arch& image) {
    return image.serves(arch.number) && (arch.is_machine() || !image.is_machine());
  };
  return all(objects, [&](const Archs& images) { return any(images, serves); });
}

Archs common_archs(const std::vector<Archs>& objects) {
  Archs candidates;
  for (const Archs& images : objects) {
    const bool has_machine_code = any(images, &Arch::is_machine);
    for (const Arch& image : images) {
      const Arch arch = image.is_lto() && !has_machine_code && !has(images, image.as(Arch::Kind::Ptx))
                            ? image.as(Arch::Kind::Machine)
                            : image;
      if (!arch.is_lto() && all_serve(objects, arch)) add_once(candidates, arch);
    }
  }
  std::sort(candidates.begin(), candidates.end());
  if (candidates.empty() || candidates.front().is_ptx()) {
    candidates.resize(std::min<size_t>(candidates.size(), 1));
    return candidates;
  }
  // sm_90a objects can only be linked as sm_90a, and that image then stands for sm_90 too.
  const Archs sorted = candidates;
  std::erase_if(candidates, [&](const Arch& arch) {
    return arch.is_ptx() || (arch.variant == 0 && any(sorted, [&](const Arch& other) {
                               return other.is_machine() && other.number == arch.number && other.variant != 0;
                             }));
  });
  return candidates;
}

}  // namespace nvcc_shim
