#include "engine/checks.h"

#include <fmt/core.h>

#include "base/text.h"

namespace nvcc_shim {
namespace {

struct Checker {
  const Facts& facts;

  std::optional<std::string> operator()(const ServesGpus& check) const {
    Archs lost;
    for (const Archs& images : facts.output.device_archs()) {
      if (images.empty()) continue;
      for (const int gpu : check.gpus) {
        if (!any(images, [&](const Arch& image) { return image.serves(gpu); })) add_once(lost, Arch::machine(gpu));
      }
    }
    if (lost.empty()) return std::nullopt;
    return fmt::format("the result has no code for {}, which the build asked for", listing(names_of(lost)));
  }
};

}  // namespace

std::optional<std::string> find_violation(const Check& check, const Facts& facts) {
  return std::visit(Checker{facts}, check);
}

}  // namespace nvcc_shim
