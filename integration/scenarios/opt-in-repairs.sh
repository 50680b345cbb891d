# shellcheck shell=bash
# Repairs that guess are explained by default, and compute the right values when turned on.
take
cat >warp.cu <<'EOF'
#include <cuda_fp16.h>
#include "check.h"
__global__ void warp(int* o) {
  int lane = threadIdx.x, sum = lane;
  for (int step = 16; step; step /= 2) sum += __shfl_down(sum, step);
  int results[] = {sum, (int)__shfl((float)lane, 5), __shfl_xor(lane, 3), __shfl(__shfl_up(lane, 1), 4), (int)__ballot(lane < 4),
                   __any(lane == 9), __all(lane < 9), (int)__half2float(__shfl(__float2half(lane), 6))};
  for (int i = 0; lane == 0 && i < 8; i++) o[i] = results[i];
}
int main() {
  const int right[] = {496, 5, 3, 3, 15, 1, 0, 6};
  int* d = dev_ints(8);
  warp<<<1, 32>>>(d);
  for (int i = 0; i < 8; i++) WANT(dev_at(d, i) == right[i]);
  puts("OK");
}
EOF
export NVCC_SHIM_TARGET=sm_80
fails shim -arch=sm_30 warp.cu -o warp
says 'warp.cu:5' __shfl_down_sync 'retargeting uncovered this.*sm_30'
NVCC_SHIM_POLICIES=warp-sync=fix works shim -arch=sm_30 warp.cu -o warp
runs_right warp

((CUDA_MAJOR >= 13)) || exit 0
cat >info.cu <<'EOF'
#include "check.h"
int main() {
  struct cudaDeviceProp p;
  int clock = 0, memory = 0;
  CK(cudaGetDeviceProperties(&p, 0));
  CK(cudaDeviceGetAttribute(&clock, cudaDevAttrClockRate, 0));
  CK(cudaDeviceGetAttribute(&memory, cudaDevAttrMemoryClockRate, 0));
  WANT(p.warpSize == 32 && p.clockRate == clock && p.memoryClockRate == memory && p.deviceOverlap == 1);
  puts("OK");
}
EOF
export NVCC_SHIM_POLICIES=device-properties=fix
works shim -MD -MF info.d -c info.cu
says risk
works shim clean
check test -f "$(grep -o '/[^ ]*nvcc_shim_device_properties.h' info.d)"
works shim info.o -o info
runs_right info
echo 'int f(cudaDeviceProp p) { return p.cooperativeMultiDeviceLaunch; }' >gone.cu
fails shim -c gone.cu
says 'no successor'
