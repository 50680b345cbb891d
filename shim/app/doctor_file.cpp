// nvcc-shim doctor FILE: where a program, library or object can run.
#include <fmt/core.h>

#include "app/commands.h"
#include "base/symbols.h"
#include "objects/archive.h"
#include "objects/container.h"
#include "objects/device_symbols.h"
#include "objects/elf_file.h"
#include "support/error.h"

namespace nvcc_shim {
namespace {

constexpr int kFutureGpu = 990;

/// nvcc gives every link, and every file without device code, a module that holds nothing. It need not load.
bool is_empty_module(const Fatbin& fatbin) {
  constexpr size_t kLargestEmptyImage = size_t{16} << 10U;
  if (any(fatbin, [](const FatbinImage& image) { return image.size > kLargestEmptyImage || image.arch.is_lto(); })) {
    return false;
  }
  DeviceSymbols symbols;
  add_symbols(fatbin, symbols);
  return symbols.kernels.empty() && symbols.variables.empty() && symbols.defined.empty();
}

struct Contents {
  std::vector<Archs> modules;
  std::vector<Archs> empty_modules;
  /// What went into device links. For a GPU that the link left out, the driver links this again.
  std::vector<Archs> link_inputs;
  Strings unregistered;
  Strings registered;
  bool is_known = false;
  bool is_opaque = false;

  void add(const ObjectFile& object) {
    is_known = is_known || object.form() != Form::Other;
    is_opaque = is_opaque || object.form() == Form::Opaque;
    for (const Fatbin& fatbin : object.fatbins()) {
      if (fatbin.empty()) continue;
      (is_empty_module(fatbin) ? empty_modules : modules).push_back(archs_of(fatbin));
    }
    for (const Fatbin& fatbin : object.relocatable_fatbins()) link_inputs.push_back(archs_of(fatbin));
    append(unregistered, object.unregistered_modules());
    append(registered, object.registered_modules());
  }

  [[nodiscard]] bool runs_on(int gpu) const {
    const auto serves = [&](const Archs& archs) {
      return any(archs, [&](const Arch& arch) { return !arch.is_lto() && arch.serves(gpu); });
    };
    const bool can_link_again = !link_inputs.empty() && all(link_inputs, serves);
    return all(modules,
               [&](const Archs& archs) { return serves(archs) || (can_link_again && all(archs, &Arch::is_machine)); });
  }
};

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

Contents read_contents(const std::string& path) {
  Container file(path);
  Contents contents;
  contents.is_known = is_archive(file.bytes());
  for (const Container::Item& item : file.items()) contents.add(item.object);
  if (contents.modules.empty()) contents.modules = contents.empty_modules;
  // A device link for PTX alone is empty, and leaves all the work to the driver.
  if (contents.modules.empty()) contents.modules = contents.link_inputs;
  const Archs bare = bare_device_code(file.bytes());
  if (!bare.empty()) return {.modules = {bare}};
  if (!contents.is_known) {
    throw Error(path + (status_of(path) ? " is no program, library or object" : " does not exist"));
  }
  return contents;
}

std::string gpus_served(const Contents& contents) {
  Strings names;
  for (const int gpu : {20, 21, 30, 32, 35, 37, 50, 52,  53,  60,  61,  62,  70, 72,
                        75, 80, 86, 87, 88, 89, 90, 100, 101, 103, 110, 120, 121}) {
    if (contents.runs_on(gpu)) names.push_back(Arch::machine(gpu).name());
  }
  if (names.empty()) return "no GPU runs all of it";
  return join(names, " ") +
         (contents.runs_on(kFutureGpu) ? ", and newer GPUs through PTX" : "; no newer GPU, for want of PTX");
}

std::string local_verdict(Workspace& workspace, const Contents& contents) {
  Strings verdicts;
  try {
    const Toolkit& toolkit = workspace.find_toolkit();
    for (const int gpu : workspace.toolkits.local_gpus(toolkit)) {
      verdicts.push_back(Arch::machine(gpu).name() + (contents.runs_on(gpu) ? " is among them" : " is NOT among them"));
    }
  } catch (const Error&) {
    return "unknown without a toolkit";
  }
  return verdicts.empty() ? "no GPU found" : join(verdicts, "; ");
}

}  // namespace

int describe_file(Workspace& workspace, const std::string& path) {
  const Contents contents = read_contents(path);
  if (contents.modules.empty()) {
    print(path + (contents.is_opaque ? " was compiled with -flto, which hides any device code until it is linked\n"
                                     : " holds no device code\n"));
    return 0;
  }
  Archs archs;
  for (const Archs& module : contents.modules) append(archs, module);
  std::sort(archs.begin(), archs.end());
  Strings unlinked;
  for (const std::string& id : contents.unregistered) {
    if (!has(contents.registered, id)) add_once(unlinked, source_of_module(id));
  }
  print(fmt::format("device code:   {}\n", join(names_of(archs), " ")));
  print(fmt::format("runs on:       {}\n", gpus_served(contents)));
  print(fmt::format("this machine:  {}\n", local_verdict(workspace, contents)));
  print(fmt::format("device link:   {}\n", unlinked.empty() ? "not needed" : "still needed, for " + listing(unlinked)));
  return 0;
}

}  // namespace nvcc_shim
