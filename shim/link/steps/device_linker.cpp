#include "link/steps/device_linker.h"

#include <fmt/core.h>

#include "base/symbols.h"
#include "base/targets.h"
#include "cmdline/link_line.h"
#include "cmdline/parser.h"
#include "link/plan/common_archs.h"
#include "objects/device_symbols.h"
#include "support/environment.h"
#include "support/hash.h"

namespace nvcc_shim {
namespace {

Strings inherited_flags(const Invocation& model) {
  Strings flags;
  for (const size_t index : model.find({Option::HostCompiler, Option::DeviceLinkSetting, Option::DeviceDebug})) {
    append(flags, model.arguments[index].argv);
  }
  // The result may end up in a shared library.
  append(flags, {"-dlink", "-Wno-deprecated-gpu-targets", "-Xcompiler", "-fPIC"});
  // nvlink sees only some of the program's objects, so it cannot tell which kernels and variables the host uses.
  append(flags, {"-Xnvlink", "--ignore-host-info"});
  return flags;
}

/// CUB and Thrust read a kernel's PTX version to pick the launch that fits it, and take that for its __CUDA_ARCH__.
bool reads_ptx_version(const DeviceLinkJob::Object& object) {
  return object.file->host().undefined.contains("cudaFuncGetAttributes");
}

/// All kernels of a device link report the lowest PTX version among its objects.
void check_ptx_versions_stay(const DeviceLinkJob& job) {
  for (const Arch& arch : job.archs) {
    const auto version_of = [&](const DeviceLinkJob::Object& object) {
      int version = 0;
      for (const Arch& image : object.file->archs()) {
        if (image.is_ptx() && image.serves(arch.number)) version = std::max(version, image.number);
      }
      return version;
    };
    for (const DeviceLinkJob::Object& reader : job.objects) {
      if (!reader.file->is_repaired() || !reads_ptx_version(reader)) continue;
      const auto* older = first_where(job.objects, [&](const DeviceLinkJob::Object& other) {
        return version_of(other) != 0 && version_of(other) < version_of(reader);
      });
      if (older == nullptr) continue;
      throw RepairFailed(
          fmt::format("error: {} asks for the PTX version of its kernels, as CUB and Thrust do, and a device link with "
                      "{} would turn it from {} into {}; compile both for the same architectures",
                      reader.name, older->name, version_of(reader), version_of(*older)));
    }
  }
}

/// The ways to link, the best first.
std::vector<Strings> ways_to_link(Workspace& workspace, const DeviceLinkJob& job) {
  std::vector<Archs> lto_code;
  bool is_the_shims = true;
  bool is_asked_for = job.model.has(Option::Lto);
  for (const auto& [name, file] : job.objects) {
    const Archs archs = file->archs();
    lto_code.push_back(those_where(archs, &Arch::is_lto));
    is_asked_for = is_asked_for || all(archs, &Arch::is_lto);
    is_the_shims = is_the_shims && file->has_current_mark() && !lto_code.back().empty();
  }
  std::vector<Strings> ways = {link_flags(job.archs)};
  if (!is_asked_for && !(is_the_shims && job.toolkit.links_with_lto && workspace.settings.is_on("lto"))) return ways;

  // A kernel that LTO compiles for a later GPU reports that GPU as its PTX version.
  const bool must_keep_version = any(job.objects, reads_ptx_version);
  const auto has_own_lto_code = [&](const Arch& arch) {
    return all(lto_code, [&](const Archs& images) { return has(images, arch.as(Arch::Kind::Lto)); });
  };
  if (!is_asked_for && must_keep_version && !all(job.archs, has_own_lto_code)) return ways;

  // LTO's gain is lost on a GPU that the link does not name. Other GPUs still run the objects' PTX.
  Archs archs = those_where(job.archs, &Arch::is_machine);
  std::vector<int> local_gpus;
  if (workspace.settings.text("target") != "portable" && !must_keep_version) {
    local_gpus = workspace.toolkits.local_gpus(job.toolkit);
  }
  for (const int gpu : local_gpus) {
    const bool is_served = any(archs, [&](const Arch& arch) { return arch.serves(gpu); });
    if (!is_served && has(job.toolkit.gpus, gpu) && all_serve(lto_code, Arch::machine(gpu))) {
      archs.push_back(Arch::machine(gpu));
    }
  }
  if (archs.empty()) return ways;
  ways.insert(ways.begin(), link_flags(archs));
  ways.front().emplace_back("-dlto");
  return ways;
}

std::string run_link(Workspace& workspace, const DeviceLinkJob& job, const Strings& flags) {
  Strings identity = {"device link", identity_of(job.toolkit.nvcc), environment("NVCC_CCBIN"), hash_of(flags)};
  for (const auto& object : job.objects) identity.push_back(hash_of(object.file->bytes()));
  if (auto known = workspace.store.get(Shelf::Products, hash_of(identity))) return std::move(*known);

  const fs::path output = workspace.scratch.file("device_link.o");
  Strings argv = flags;
  for (const auto& [name, file] : job.objects) {
    argv.push_back(workspace.scratch.file("input.o", file->bytes()).string());
    workspace.scratch.label(argv.back(), name);
  }
  append(argv, {"-o", output.string()});
  workspace.must_run(workspace.command_for(with_argv({Tool::Nvcc, job.toolkit.nvcc}, argv)));
  std::string bytes = read_file(output).value_or("");
  workspace.store.put(Shelf::Products, hash_of(identity), bytes);
  return bytes;
}

/// nvlink exits 0 when it drops a kernel, or finds no code for a GPU in some object. The program would then fail to
/// launch it, so each image is compared with the inputs.
void check_nothing_is_lost(const DeviceLinkJob& job, const ObjectFile& result) {
  for (const Arch& arch : those_where(job.archs, &Arch::is_machine)) {
    DeviceSymbols linked;
    for (const Fatbin& fatbin : result.fatbins()) add_symbols(images_for(fatbin, arch.number), linked);
    for (const auto& [name, file] : job.objects) {
      DeviceSymbols input;
      for (const Fatbin& fatbin : file->fatbins()) add_symbols(images_for(fatbin, arch.number), input);
      const auto require = [&, &object = name](const std::string& symbol, const Symbols& found) {
        if (found.contains(symbol)) return;
        throw RepairFailed(fmt::format("error: a device link for {} would lose {} of {}, so the shim makes none",
                                       arch.name(), demangle(symbol), object));
      };
      for (const std::string& kernel : input.kernels) require(kernel, linked.kernels);
      for (const std::string& variable : input.variables) {
        if (may_be_shared(variable) && input.defined.contains(variable)) require(variable, linked.variables);
      }
    }
  }
}

std::string best_link(Workspace& workspace, const DeviceLinkJob& job) {
  const std::vector<Strings> ways = ways_to_link(workspace, job);
  for (size_t index = 0;; ++index) {
    Strings flags = inherited_flags(job.model);
    append(flags, ways[index]);
    try {
      std::string bytes = run_link(workspace, job, flags);
      check_nothing_is_lost(job, ObjectFile(bytes));
      return bytes;
    } catch (const RepairFailed&) {
      if (index + 1 == ways.size()) throw;
    }
  }
}

}  // namespace

Strings device_link(Workspace& workspace, const DeviceLinkJob& job) {
  check_ptx_versions_stay(job);
  const std::string bytes = best_link(workspace, job);
  Strings paths = {workspace.scratch.file("device_link.o", bytes).string()};
  if (!any(ObjectFile(bytes).registered_modules(), is_device_runtime_module)) return paths;
  const std::string runtime = find_library(":libcudadevrt.a", job.toolkit.library_dirs);
  if (!runtime.empty()) paths.push_back(runtime);
  return paths;
}

}  // namespace nvcc_shim
