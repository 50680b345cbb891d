#include "link/device_linker.h"

#include "cmdline/parser.h"
#include "link/coverage.h"
#include "link/merges.h"
#include "nvcc_shim/targets.h"
#include "objects/elf_file.h"
#include "support/environment.h"
#include "support/hash.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

Words inherited_flags(const Invocation& model) {
  Words flags;
  for (const size_t index : model.find({Option::HostCompiler, Option::DeviceLinkSetting, Option::DeviceDebug})) {
    append(flags, model.arguments[index].words);
  }
  // The result may end up in a shared library.
  append(flags, {"-dlink", "-Wno-deprecated-gpu-targets", "-Xcompiler", "-fPIC"});
  return flags;
}

/// The ways to link, the best first.
std::vector<Words> ways_to_link(Workspace& workspace, const DeviceLinkJob& job) {
  std::vector<Archs> lto_code;
  bool is_the_shims = true;
  bool is_asked_for = job.model.has(Option::Lto);
  for (const auto& [name, file] : job.objects) {
    Archs& archs = lto_code.emplace_back(file->archs());
    is_asked_for = is_asked_for || all(archs, [](const Arch& arch) { return arch.is_lto(); });
    std::erase_if(archs, [](const Arch& arch) { return !arch.is_lto(); });
    is_the_shims = is_the_shims && file->is_repaired() && !archs.empty();
  }
  std::vector<Words> ways = {link_flags(job.archs)};
  if (!is_asked_for && !(is_the_shims && job.toolkit.links_with_lto && workspace.settings.is_on("lto"))) return ways;

  // LTO's gain is lost on a GPU that the link does not name. Other GPUs still run the objects' PTX.
  Archs archs = job.archs;
  std::erase_if(archs, [](const Arch& arch) { return !arch.is_machine(); });
  for (const int gpu : workspace.settings.text("target") == "portable" ? std::vector<int>{}
                                                                       : workspace.toolkits.local_gpus(job.toolkit)) {
    const bool is_served = any(archs, [&](const Arch& arch) { return arch.serves(gpu); });
    if (!is_served && has(job.toolkit.gpus, gpu) && all_serve(lto_code, Arch::machine(gpu)))
      archs.push_back(Arch::machine(gpu));
  }
  if (archs.empty()) return ways;
  ways.insert(ways.begin(), link_flags(archs));
  // nvlink sees only some of the program's objects, so it cannot tell which kernels the host uses.
  append(ways.front(), {"-dlto", "-Xnvlink", "--ignore-host-info"});
  return ways;
}

std::string run_link(Workspace& workspace, const DeviceLinkJob& job, const Words& flags) {
  Words identity = {"device link", identity_of(job.toolkit.nvcc), environment("NVCC_CCBIN"), hash_of(flags)};
  for (const auto& object : job.objects) identity.push_back(hash_of(object.file->bytes()));
  if (auto known = workspace.store.get(Shelf::Products, hash_of(identity))) return std::move(*known);

  const fs::path output = workspace.scratch.file("device_link.o");
  Words words = flags;
  for (const auto& [name, file] : job.objects) {
    words.push_back(workspace.scratch.file("input.o", file->bytes()).string());
    workspace.scratch.label(words.back(), name);
  }
  append(words, {"-o", output.string()});
  workspace.must_run(workspace.command_for(with_words({Tool::Nvcc, job.toolkit.nvcc}, words)));
  std::string bytes = read_file(output).value_or("");
  workspace.store.put(Shelf::Products, hash_of(identity), bytes);
  return bytes;
}

std::string best_link(Workspace& workspace, const DeviceLinkJob& job) {
  const std::vector<Words> ways = ways_to_link(workspace, job);
  for (size_t index = 0;; ++index) {
    Words flags = inherited_flags(job.model);
    append(flags, ways[index]);
    try {
      return run_link(workspace, job, flags);
    } catch (const RepairFailed&) {
      if (index + 1 == ways.size()) throw;
    }
  }
}

/// What sealing added, and the shadows of device variables, which whole-program compilation keeps private too.
Words symbols_to_hide(const ObjectFile& original, const ObjectFile& sealed) {
  std::vector<std::string_view> weak;  // must stay global, since the linker keeps only one object's copy
  for (const ElfSymbol& symbol : ElfFile(sealed.bytes()).symbols()) {
    if (symbol.binding == ElfSymbol::Binding::Weak) weak.push_back(symbol.name);
  }
  Words hidden;
  for (const std::string& symbol : sealed.host().defined) {
    const bool is_added = !original.host().defined.contains(symbol) && !has(weak, symbol);
    if (is_added || symbol.starts_with(kFatbinPrefix) || original.device().variables.contains(symbol))
      hidden.push_back(symbol);
  }
  return hidden;
}

}  // namespace

Words device_link(Workspace& workspace, const DeviceLinkJob& job) {
  const std::string bytes = best_link(workspace, job);
  Words paths = {workspace.scratch.file("device_link.o", bytes).string()};
  if (!any(ObjectFile(bytes).registered_modules(), is_device_runtime_module)) return paths;
  for (const std::string& folder : job.toolkit.library_folders) {
    if (paths.size() == 1 && status_of(folder + "/libcudadevrt.a")) paths.push_back(folder + "/libcudadevrt.a");
  }
  return paths;
}

bool seal(Workspace& workspace, const Invocation& compile, const fs::path& object) {
  const MappedFile file(object);
  const ObjectFile original(file.bytes());
  if (has_mergeable_state(original)) return false;  // each sealed image would get its own copy
  try {
    const Toolkit& toolkit = workspace.toolkits.describe(compile.program);
    const std::string sealed = workspace.scratch.file("sealed.o").string();
    Words link = {"-r", "-o", sealed, absolute_path(object).string()};
    append(link, device_link(workspace,
                             {toolkit, {{object.string(), &original}}, common_archs({original.archs()}), compile}));
    workspace.must_run(below_shim("ld", link));

    const std::string hidden = join(symbols_to_hide(original, ObjectFile(MappedFile(sealed).bytes())), "\n") + "\n";
    workspace.must_run(below_shim("objcopy", {"--localize-symbols", workspace.scratch.file("hidden", hidden).string(),
                                              "--rename-section", "__nv_relfatbin=" + std::string(kSealedSection),
                                              "--rename-section", "__nv_module_id=__nvcc_shim_module_id", sealed}));
    replace_file(real_path(object), MappedFile(sealed).bytes());
    return true;
  } catch (const RepairFailed&) {
    return false;
  }
}

}  // namespace nvcc_shim
