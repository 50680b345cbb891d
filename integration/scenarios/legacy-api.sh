# shellcheck shell=bash
# cudaThreadSynchronize and its family, from CUDA, C++ and C.
need_cuda 13
take
cat >main.cu <<'EOF'
#include "check.h"
extern "C" int from_c(void);
int from_cxx();
int main() {
  size_t limit = 0;
  CK(cudaThreadSetLimit(cudaLimitStackSize, 4096));
  CK(cudaThreadGetLimit(&limit, cudaLimitStackSize));
  WANT(limit == 4096 && from_c() == 0 && from_cxx() == 0);
  puts("OK");
}
EOF
printf '#include <cuda_runtime.h>\nint from_cxx() { return cudaThreadSynchronize(); }\n' >cxx.cpp
echo 'int cudaThreadSynchronize(void); int from_c(void) { return cudaThreadSynchronize(); }' >c.c
fails nvcc -c main.cu
gcc -c c.c
works shim run -- g++ -I"$CUDA_HOME/include" -c cxx.cpp
works shim main.cu c.o cxx.o -o app
says 'cudaThreadSetLimit \(now cudaDeviceSetLimit\)' 'bind it to its successor'
runs_right app

cat >signatures.cu <<'EOF'
#include <cuda.h>

#include "check.h"
int main() {
  CUcontext context;
  WANT(cuInit(0) == CUDA_SUCCESS && cuCtxCreate(&context, 0, 0) == CUDA_SUCCESS);
  int *memory, device = -2, can_advise = 0;
  CK(cudaMallocManaged(&memory, 4096));
  CK(cudaDeviceGetAttribute(&can_advise, cudaDevAttrConcurrentManagedAccess, 0));
  if (can_advise) {
    CK(cudaMemPrefetchAsync(memory, 4096, 0));
    CK(cudaMemAdvise(memory, 4096, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
    CK(cudaMemRangeGetAttribute(&device, sizeof device, cudaMemRangeAttributePreferredLocation, memory, 4096));
    WANT(device == cudaCpuDeviceId);
  }
  puts("OK");
}
EOF
fails nvcc -c signatures.cu
works shim signatures.cu -lcuda -o signatures
says cuCtxCreate cudaMemLocation
runs_right signatures
