// The container in which nvcc embeds device code. Some toolkits have no cuobjdump to read it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "nvcc_shim/arch.h"
#include "nvcc_shim/toolchain.h"

namespace nvcc_shim {

struct FatbinImage {
  enum class Packing { None, Lz4, Zstd };

  Arch arch;
  Packing packing = Packing::None;
  std::string_view payload;
  size_t size = 0;    // unpacked
  Release ptx_needs;  // the oldest driver that can compile it, if it is PTX

  /// The cubin or PTX text; nothing if it is damaged or larger than 1 GiB.
  [[nodiscard]] std::string unpack() const;
};

using Fatbin = std::vector<FatbinImage>;

/// A section holds one fatbin for each source file that went into it.
std::vector<Fatbin> read_fatbins(std::string_view section);

/// The one image that a link or the driver would take for that GPU, or none.
Fatbin images_for(const Fatbin& fatbin, int gpu);

Archs archs_of(const Fatbin& fatbin);

/// The text of each PTX image.
Strings ptx_in(const Fatbin& fatbin);

}  // namespace nvcc_shim
