/* Supplied by nvcc-shim: reaches the driver through the runtime, so that a program needs no -lcuda. */
#ifndef NVCC_SHIM_DRIVER_ENTRY_H
#define NVCC_SHIM_DRIVER_ENTRY_H
#pragma GCC system_header

/* The driver's function as it was in CUDA 12.0, or null. Its results are numbered as the runtime's are. */
static __inline__ void* nvccShimDriverEntry(const char* name) {
  void* function = 0;
#if CUDART_VERSION >= 12050
  cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault, 0);
#else
  cudaGetDriverEntryPoint(name, &function, cudaEnableDefault, 0);
#endif
  return function;
}

/* Many programs check only cudaGetLastError. Nothing sets that but a call which fails, so it then reports
   cudaErrorInvalidValue, whichever error this returns. */
static __inline__ cudaError_t nvccShimReport(cudaError_t error) {
  if (error != cudaSuccess && cudaPeekAtLastError() == cudaSuccess) cudaGetDeviceCount(0);
  return error;
}

#endif
