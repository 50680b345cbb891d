#include "policies/toolchain/mixed_releases.h"

#include <fmt/core.h>

namespace nvcc_shim {
namespace {

constexpr std::string_view kMark = "nvcc_shim_headers_";
constexpr std::string_view kReplacedMark = "nvcc_shim_headers_replaced_";

/// Other functions keep their symbols from one major release to the next, while their structs or parameters change.
bool is_same_in_all_releases(std::string_view symbol) {
  const std::string_view name = before(before(symbol, "_"), "@");  // without _ptds and _ptsz
  return starts_with_any(name, {"cudaEvent", "cudaFree", "cudaGetError", "cudaHost", "cudaMemset",
                                "cudaOccupancyMaxActiveBlocks", "cudaProfiler", "cudaStreamCreate"}) ||
         is_one_of(name, {"cudaDeviceGetAttribute",
                          "cudaDeviceReset",
                          "cudaDeviceSynchronize",
                          "cudaDriverGetVersion",
                          "cudaFuncSetAttribute",
                          "cudaFuncSetCacheConfig",
                          "cudaGetDevice",
                          "cudaGetDeviceCount",
                          "cudaGetLastError",
                          "cudaGetSymbolAddress",
                          "cudaLaunchKernel",
                          "cudaMalloc",
                          "cudaMallocAsync",
                          "cudaMallocHost",
                          "cudaMallocManaged",
                          "cudaMallocPitch",
                          "cudaMemGetInfo",
                          "cudaMemcpy",
                          "cudaMemcpy2D",
                          "cudaMemcpy2DAsync",
                          "cudaMemcpyAsync",
                          "cudaMemcpyFromSymbol",
                          "cudaMemcpyFromSymbolAsync",
                          "cudaMemcpyToSymbol",
                          "cudaMemcpyToSymbolAsync",
                          "cudaPeekAtLastError",
                          "cudaRuntimeGetVersion",
                          "cudaSetDevice",
                          "cudaSetDeviceFlags",
                          "cudaStreamDestroy",
                          "cudaStreamQuery",
                          "cudaStreamSynchronize",
                          "cudaStreamWaitEvent"});
}

/// The major release in the file's mark, or 0.
int marked_release(const HostFile& file) {
  const std::string* mark = first_where(file.hidden, [](const std::string& symbol) { return contains(symbol, kMark); });
  return mark != nullptr ? leading_number(mark->substr(mark->rfind('_') + 1)) : 0;
}

/// The major release of the runtime that the link's own arguments lead to, or 0.
int release_of_runtime(const Invocation& link, const Facts& facts) {
  Strings dirs;
  for (const std::string& path : link.items(Option::Input)) {
    if (base_name(path).starts_with("libcudart"))
      dirs.push_back(path.substr(0, path.size() - base_name(path).size()) + ".");
  }
  append(dirs, link.items(Option::LibraryPath));
  for (const std::string& dir : dirs) {
    if (!facts.machine.exists(dir + "/libcudart.so") && !facts.machine.exists(dir + "/libcudart_static.a")) continue;
    return release_of_headers(dir + "/../include", facts).major;
  }
  return 0;
}

}  // namespace

constexpr Cause kMixedReleases{
    .id = "mixed-toolkit-releases",
    .summary = "files that were compiled for one major release of CUDA would be linked with the runtime of another",
    .fix = {"take nvcc, -I and -L from one toolkit, and compile every file again",
            "configure a new build directory with CUDACXX and CUDAToolkit_ROOT set to one toolkit"}};

Release release_of_headers(const std::string& dir, const Facts& facts) {
  const std::string text = facts.machine.read(dir + "/cuda_runtime_api.h");
  const int version = leading_number(trim(after(text, "#define CUDART_VERSION")));
  return {version / 1000, version % 1000 / 10};
}

Strings flags_to_mark(HeaderChoice choice, const Facts& facts) {
  const std::string_view why = choice == HeaderChoice::Replaced ? "replaced" : "supplied";
  const std::string text =
      fmt::format("#ifndef __ASSEMBLER__\nstatic const char {}{}_{} __attribute__((used)) = 0;\n#endif\n", kMark, why,
                  facts.machine.toolkit().major);
  return {"-include", facts.trials.make_overlay({.files = {{"nvcc_shim_mark.h", text}}}) + "/nvcc_shim_mark.h"};
}

// A host object does not tell which headers it was compiled with. In a build that names those of another release, one
// without a mark is taken to have got them.
Findings review_mixed_releases(const Invocation& invocation, const Facts& facts) {
  if (!invocation.links() || !facts.link.has_symbol_with(kMark)) return {};
  const int own = facts.machine.toolkit().major;
  const int named = release_of_runtime(invocation, facts);
  const int runtime = named != 0 ? named : own;
  const bool names_other_headers = facts.link.has_symbol_with(kReplacedMark);
  const auto other_object = facts.link.object_of_other_release(runtime);

  for (const HostFile& file : facts.link.host_files()) {
    if (file.is_shared || !file.is_linked || base_name(file.id.path).starts_with("libcu")) continue;
    const int marked = marked_release(file);
    const bool is_other_object = other_object && other_object->first == file.id.name;
    const bool may_differ =
        marked != 0 ? marked != runtime : is_other_object || (names_other_headers && !file.is_cuda && runtime == own);
    const std::string* call = first_where(file.undefined, [](const std::string& symbol) {
      return is_runtime_function(lower(symbol)) && !is_same_in_all_releases(symbol);
    });
    if (!may_differ || call == nullptr) continue;
    return {
        {.cause = &kMixedReleases,
         .verdict = Verdict::Refuse,
         .evidence = fmt::format("{} calls {}, which differs between major releases of CUDA, and seems to be compiled "
                                 "for another than the {} of this link's runtime",
                                 file.id.name, *call, runtime)}};
  }
  return {};
}

}  // namespace nvcc_shim
