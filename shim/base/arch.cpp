#include "nvcc_shim/arch.h"

#include <array>

#include "base/text.h"

namespace nvcc_shim {
namespace {

/// Machine code is compatible only among desktop GPUs.
bool is_tegra(int gpu) { return has(std::array{32, 53, 62, 72, 87, 88, 101}, gpu); }

}  // namespace

std::optional<Arch> Arch::parse(std::string_view text) {
  for (const Kind kind : {Kind::Machine, Kind::Ptx, Kind::Lto}) {
    Arch arch{kind, leading_number(after(text, "_"))};
    if (text.ends_with('a') || text.ends_with('f')) arch.variant = text.back();
    if (arch.number > 0 && arch.name() == text) return arch;
  }
  return std::nullopt;
}

std::string Arch::name() const {
  constexpr std::array kPrefixes = {"sm_", "compute_", "lto_"};
  std::string text = kPrefixes.at(static_cast<size_t>(kind)) + std::to_string(number);
  if (variant != 0) text += variant;
  return text;
}

bool Arch::serves(int gpu) const {
  if (variant == 'a') return gpu == number;
  if (gpu < number) return false;
  // Machine code stays within its major version. The driver compiles plain PTX for any later GPU.
  if (is_machine() && (is_tegra(gpu) || is_tegra(number))) return gpu == number;
  const bool same_family = gpu / 10 == number / 10;
  return same_family || (!is_machine() && variant == 0);
}

Archs machine_archs(const std::vector<int>& gpus) {
  Archs archs;
  for (const int gpu : gpus) archs.push_back(Arch::machine(gpu));
  return archs;
}

Strings names_of(const Archs& archs) {
  Strings names;
  for (const Arch& arch : archs) add_once(names, arch.name());
  return names;
}

std::string Target::flag() const {
  const std::string list = join(names_of(codes), ",");
  return "-gencode=arch=" + front.name() + ",code=" + (codes.size() > 1 ? "[" + list + "]" : list);
}

}  // namespace nvcc_shim
