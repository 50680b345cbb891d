#include "objects/device_code.h"

#include <algorithm>

#include "base/text.h"
#include "objects/archive.h"
#include "objects/device_symbols.h"
#include "objects/elf_file.h"

namespace nvcc_shim {
namespace {

bool is_empty_module(const Fatbin& fatbin) {
  constexpr size_t kLargestEmptyImage = size_t{16} << 10U;
  if (any(fatbin, [](const FatbinImage& image) { return image.size > kLargestEmptyImage || image.arch.is_lto(); })) {
    return false;
  }
  DeviceSymbols symbols;
  add_symbols(fatbin, symbols);
  return symbols.kernels.empty() && symbols.variables.empty() && symbols.defined.empty();
}

/// Of a .cubin, .fatbin or .ptx file.
Archs bare_device_code(std::string_view bytes) {
  if (const ElfFile elf(bytes); elf) {
    if (elf.gpu() == 0) return {};
    // A note holds the arguments of ptxas, which have the variant.
    const auto named = Arch::parse(before(after(elf.section(".note.nv.tkinfo"), "-arch "), " "));
    return {named && named->number == elf.gpu() ? *named : Arch::machine(elf.gpu())};
  }
  if (is_archive(bytes)) return {};
  if (const auto fatbins = read_fatbins(bytes); !fatbins.empty()) return archs_of(fatbins.front());
  const auto target = Arch::parse(before(before(after(bytes, "\n.target "), "\n"), ","));
  return target ? Archs{target->as(Arch::Kind::Ptx)} : Archs{};
}

Module module_of(const Fatbin& fatbin) {
  Module module{archs_of(fatbin)};
  for (const FatbinImage& image : fatbin) module.ptx_needs = std::max(module.ptx_needs, image.ptx_needs);
  return module;
}

}  // namespace

DeviceCode read_device_code(Container& file, bool keeps_empty) {
  if (Archs bare = bare_device_code(file.bytes()); !bare.empty()) return {{{std::move(bare)}}};
  DeviceCode code;
  for (const Container::Item& item : file.items()) {
    for (const Fatbin& fatbin : item.object.fatbins()) {
      if (!fatbin.empty() && (keeps_empty || !is_empty_module(fatbin))) code.modules.push_back(module_of(fatbin));
    }
    for (const Fatbin& fatbin : item.object.relocatable_fatbins()) code.link_inputs.push_back(module_of(fatbin));
  }
  // A device link for PTX alone is empty, and leaves all the work to the driver.
  if (code.modules.empty()) code.modules = code.link_inputs;
  return code;
}

}  // namespace nvcc_shim
