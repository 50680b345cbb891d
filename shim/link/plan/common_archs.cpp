#include "link/plan/common_archs.h"

#include "base/lists.h"
#include "base/text.h"

namespace nvcc_shim {
namespace {

/// What a device link can make of one image of an object. LTO code counts only where the object has nothing else.
std::optional<Arch> linkable_form(const Arch& image, const Archs& images) {
  if (!image.is_lto()) return image;
  if (any(images, &Arch::is_machine) || has(images, image.as(Arch::Kind::Ptx))) return std::nullopt;
  return image.as(Arch::Kind::Machine);
}

}  // namespace

bool all_serve(const std::vector<Archs>& objects, const Arch& arch) {
  const auto serves = [&](const Arch& image) {
    return image.serves(arch.number) && (arch.is_machine() || !image.is_machine());
  };
  return all(objects, [&](const Archs& images) { return any(images, serves); });
}

// Each architecture that any object names is a candidate, and stays if every other object can serve it too.
Archs common_archs(const std::vector<Archs>& objects) {
  Archs candidates;
  for (const Archs& images : objects) {
    for (const Arch& image : images) {
      const std::optional<Arch> arch = linkable_form(image, images);
      if (arch && all_serve(objects, *arch)) add_once(candidates, *arch);
    }
  }
  std::sort(candidates.begin(), candidates.end());
  if (candidates.empty()) return {};
  const Archs machine = those_where(candidates, &Arch::is_machine);
  if (machine.empty()) return {candidates.front()};

  // sm_90a objects can only be linked as sm_90a, and that image then stands for sm_90 too.
  const auto gives_way = [&](const Arch& arch) {
    return arch.variant == 0 &&
           any(machine, [&](const Arch& other) { return other.number == arch.number && other.variant != 0; });
  };
  return those_where(machine, std::not_fn(gives_way));
}

}  // namespace nvcc_shim
