/* Supplied by nvcc-shim: the fields that CUDA 13 removed from cudaDeviceProp, in the end of its reserved space.
   The size and every other offset stay, so files with and without them can share the struct.

   This macro stands for the last named field while driver_types.h is read. It closes the struct with the old fields,
   and opens another for the toolkit's own `reserved`, whose size nvcc_shim_device_properties.h then checks. */
#ifndef NVCC_SHIM_PROPERTIES_TAIL
#define NVCC_SHIM_PROPERTIES_TAIL nvccShimPropertiesTail
#endif

/* clang-format off */
#define hostNumaMultinodeIpcSupported       \
    hostNumaMultinodeIpcSupported;          \
    int reserved[48];                       \
    int clockRate;                          \
    int computeMode;                        \
    int cooperativeMultiDeviceLaunch;       \
    int deviceOverlap;                      \
    int kernelExecTimeoutEnabled;           \
    int maxTexture1DLinear;                 \
    int memoryClockRate;                    \
    int singleToDoublePrecisionPerfRatio;   \
  };                                        \
  struct NVCC_SHIM_PROPERTIES_TAIL {        \
    int last_named_field
/* clang-format on */
