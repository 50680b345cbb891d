// What no flag brings back: each is explained, with the release that removed it and its successor.
#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr Cause kTextureReferences{
    .id = "texture-reference",
    .summary = "texture references were removed in CUDA 12.0",
    .patterns =
        {
            "texture is not a template",
            "identifier 'cudabindtexture",
            "identifier 'cudaunbindtexture'",
            "identifier 'texturereference'",
            "'texture' does not name a type",
            "'cudabindtexture*' was not declared",
        },
    .sample = "a.cu(1): error: texture is not a template",
    .fix = {
        "use a texture object: create a cudaTextureObject_t with cudaCreateTextureObject, and pass it to the kernel"}};

constexpr Cause kSurfaceReferences{
    .id = "surface-reference",
    .summary = "surface references were removed in CUDA 12.0",
    .patterns =
        {
            "surface is not a template",
            "identifier 'cudabindsurfacetoarray'",
            "identifier 'surfacereference'",
        },
    .sample = "a.cu(2): error: surface is not a template",
    .fix = {
        "use a surface object: create a cudaSurfaceObject_t with cudaCreateSurfaceObject, and pass it to the kernel"}};

constexpr Cause kDeviceSynchronize{
    .id = "device-side-synchronize",
    .summary = "cudaDeviceSynchronize in device code was deprecated in CUDA 11.6 and removed in 12.0",
    .patterns = {"calling a __host__ function('cudadevicesynchronize",
                 "identifier 'cudadevicesynchronize' is undefined in device code"},
    .sample = "a.cu(1): error: identifier \"cudaDeviceSynchronize\" is undefined in device code",
    .fix = {
        "move the work that waits for the child into a kernel of its own, and launch that into cudaStreamTailLaunch"}};

constexpr Cause kSampleHelpers{.id = "sample-helpers",
                               .summary = "the samples' helper headers left the toolkit in CUDA 11.6",
                               .patterns = kMissingFile,
                               .sample = "a.cu:1:10: fatal error: helper_cuda.h: No such file or directory",
                               .fix = {"get NVIDIA's cuda-samples repository, and add its Common directory with -I"},
                               .accepts = [](const Match& match) {
                                 const std::string name = base_name(match.subject());
                                 return starts_with_any(
                                     name, {"helper_cuda", "helper_functions.", "helper_math.", "helper_timer.",
                                            "helper_string.", "helper_image.", "helper_gl.", "helper_cusolver."});
                               }};

constexpr Cause kCutil{
    .id = "sdk-cutil",
    .summary = "the GPU Computing SDK's cutil and shrUtils were removed in CUDA 5.0",
    .patterns = kMissingFile,
    .sample = "a.cu:1:10: fatal error: cutil.h: No such file or directory",
    .fix =
        {"use helper_cuda.h from NVIDIA's cuda-samples (checkCudaErrors for CUDA_SAFE_CALL), or check errors directly"},
    .accepts = [](const Match& match) {
      return starts_with_any(lower(base_name(match.subject())), {"cutil", "shrutil", "shrqatest"});
    }};

constexpr Cause kNvtx{.id = "moved-nvtx-headers",
                      .summary = "NVTX 2, with nvToolsExt.h and libnvToolsExt, was removed in CUDA 12.9",
                      .patterns = kMissingFile,
                      .sample = "a.cu:1:10: fatal error: nvToolsExt.h: No such file or directory",
                      .fix = {"include <nvtx3/nvToolsExt.h>, which needs no library, and drop -lnvToolsExt",
                              "include <nvtx3/nvToolsExt.h>, and link CUDA::nvtx3 in place of CUDA::nvToolsExt"},
                      .accepts = [](const Match& match) { return lower(match.subject()).starts_with("nvtoolsext"); }};

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (is_link_without_cuda(invocation, facts)) return decline("this link has no CUDA code");
  Findings findings = explain(
      failure, {&kTextureReferences, &kSurfaceReferences, &kDeviceSynchronize, &kSampleHelpers, &kCutil, &kNvtx});
  for (Finding& finding : findings) {
    constexpr int kNeverHadIt = 90;  // older GPUs could still wait for a child, in CUDA 12 with a macro
    if (finding.cause == &kDeviceSynchronize && facts.machine.toolkit().major < 13) {
      blame_retargeting(finding, invocation, facts, kNeverHadIt);
    }
  }
  return findings;
}

}  // namespace

Policy removed_features_policy() {
  return {.name = "removed-features",
          .default_mode = Mode::Warn,
          .trigger =
              "Texture or surface references, cudaDeviceSynchronize in device code, the samples' helper headers, "
              "or NVTX 2.",
          .action = "Explains, with file, line, the release that removed it and its successor.",
          .example = {"nvcc -c a.cu", &kTextureReferences, ""},
          .causes = {&kTextureReferences, &kSurfaceReferences, &kDeviceSynchronize, &kSampleHelpers, &kCutil, &kNvtx},
          .recover = recover};
}

}  // namespace nvcc_shim
