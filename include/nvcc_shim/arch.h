// GPU architectures as nvcc spells them.
#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "nvcc_shim/text.h"

namespace nvcc_shim {

struct Arch {
  enum class Kind { Machine, Ptx, Lto };  // sm_90, compute_90, lto_90

  Kind kind = Kind::Machine;
  int number = 0;
  char variant = 0;  // 'a' runs on this GPU alone, 'f' on its family

  static Arch machine(int number) { return {Kind::Machine, number}; }
  static Arch ptx(int number) { return {Kind::Ptx, number}; }

  static std::optional<Arch> parse(std::string_view text) {
    for (const Kind kind : {Kind::Machine, Kind::Ptx, Kind::Lto}) {
      Arch arch{kind, leading_number(after(text, "_"))};
      if (text.ends_with('a') || text.ends_with('f')) arch.variant = text.back();
      if (arch.number > 0 && arch.name() == text) return arch;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string name() const {
    constexpr std::array kPrefixes = {"sm_", "compute_", "lto_"};
    return kPrefixes.at(static_cast<size_t>(kind)) + std::to_string(number) +
           std::string(variant == 0 ? 0 : 1, variant);
  }

  [[nodiscard]] Arch as(Kind other) const { return {other, number, variant}; }
  [[nodiscard]] bool is_machine() const { return kind == Kind::Machine; }
  [[nodiscard]] bool is_ptx() const { return kind == Kind::Ptx; }
  [[nodiscard]] bool is_lto() const { return kind == Kind::Lto; }

  /// Whether code of this architecture runs on that GPU, or can be compiled for it.
  [[nodiscard]] bool serves(int gpu) const {
    if (variant == 'a') return gpu == number;
    const bool same_family = gpu / 10 == number / 10;
    return gpu >= number && (same_family || (!is_machine() && variant == 0));
  }

  auto operator<=>(const Arch&) const = default;
};

using Archs = std::vector<Arch>;

inline Archs machine_archs(const std::vector<int>& gpus) {
  Archs archs;
  for (const int gpu : gpus) archs.push_back(Arch::machine(gpu));
  return archs;
}

inline Words names_of(const Archs& archs) {
  Words names;
  for (const Arch& arch : archs) add_once(names, arch.name());
  return names;
}

/// One front-end pass and the code made from it: the meaning of one -gencode.
struct Target {
  Arch front;
  Archs codes;

  [[nodiscard]] std::string flag() const {
    const std::string list = join(names_of(codes), ",");
    return "-gencode=arch=" + front.name() + ",code=" + (codes.size() > 1 ? "[" + list + "]" : list);
  }

  bool operator==(const Target&) const = default;
};

}  // namespace nvcc_shim
