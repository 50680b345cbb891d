// GPU architectures as nvcc spells them.
#pragma once

#include <compare>
#include <optional>
#include <string_view>

#include "nvcc_shim/types.h"

namespace nvcc_shim {

struct Arch {
  enum class Kind { Machine, Ptx, Lto };  // sm_90, compute_90, lto_90

  Kind kind = Kind::Machine;
  int number = 0;
  char variant = 0;  // 'a' runs on this GPU alone, 'f' on its family

  static Arch machine(int number) { return {Kind::Machine, number}; }
  static Arch ptx(int number) { return {Kind::Ptx, number}; }
  static std::optional<Arch> parse(std::string_view text);

  [[nodiscard]] std::string name() const;
  [[nodiscard]] Arch as(Kind other) const { return {other, number, variant}; }
  [[nodiscard]] bool is_machine() const { return kind == Kind::Machine; }
  [[nodiscard]] bool is_ptx() const { return kind == Kind::Ptx; }
  [[nodiscard]] bool is_lto() const { return kind == Kind::Lto; }

  /// Whether code of this architecture runs on that GPU, or can be compiled for it.
  [[nodiscard]] bool serves(int gpu) const;

  auto operator<=>(const Arch&) const = default;
};

using Archs = std::vector<Arch>;

Archs machine_archs(const std::vector<int>& gpus);
Strings names_of(const Archs& archs);

/// One front-end pass and the code made from it: the meaning of one -gencode.
struct Target {
  Arch front;
  Archs codes;

  [[nodiscard]] std::string flag() const;

  bool operator==(const Target&) const = default;
};

}  // namespace nvcc_shim
