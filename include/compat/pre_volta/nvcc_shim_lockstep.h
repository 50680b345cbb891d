// Supplied by nvcc-shim: tells a source that it is compiled for NVCC_SHIM_LOCKSTEP_ARCH, a GPU from before Volta.
// It precedes cuda_runtime.h, which then declares the warp functions without a mask again.
#pragma once

#ifdef __CUDACC__
#undef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ NVCC_SHIM_LOCKSTEP_ARCH

#ifdef __CUDA_ARCH__
#undef __CUDA_ARCH__
#undef __CUDA_ARCH_SPECIFIC__
#undef __CUDA_ARCH_FAMILY_SPECIFIC__
#define __CUDA_ARCH__ NVCC_SHIM_LOCKSTEP_ARCH
#endif

// By this a link knows the object, and its architecture.
#if NVCC_SHIM_LOCKSTEP_ARCH == 600
static const char nvcc_shim_in_lockstep_600 __attribute__((used)) = 0;
#else
static const char nvcc_shim_in_lockstep_610 __attribute__((used)) = 0;
#endif
#endif
