# shellcheck shell=bash
# A kernel's PTX version stays its __CUDA_ARCH__, which CUB and Thrust rely on, for whichever GPU it is linked.
take def.cu
cat >main.cu <<'EOF'
#include "check.h"
#include "def.h"
__global__ void report(int* out) {
#ifdef __CUDA_ARCH__
  *out = scaled(0) + __CUDA_ARCH__;
#endif
}
int main() {
  cudaFuncAttributes attributes;
  CK(cudaFuncGetAttributes(&attributes, report));
  int* out = dev_ints(1);
  report<<<1, 1>>>(out);
  WANT(dev_at(out, 0) == 10 * attributes.ptxVersion);
  puts("OK");
}
EOF
works shim main.cu def.cu -o default
runs_right default
works shim -arch=sm_35 main.cu def.cu -o retargeted
runs_right retargeted

NVCC_SHIM_LOG=$PWD/trace works shim -gencode 'arch=compute_75,code=[sm_90,compute_75]' main.cu def.cu -o later
check test "$(grep -c -- ' -dlto ' trace)" = 0
runs_right later

# A device link with an object for an older architecture would lower it.
works shim -arch=sm_80 -c main.cu
works shim -arch=sm_75 -c def.cu
fails shim -arch=sm_80 main.o def.o -o lowered
says 'main.o asks for the PTX version .* from 80 into 75'
