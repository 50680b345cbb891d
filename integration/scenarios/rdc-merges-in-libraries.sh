# shellcheck shell=bash
# A kernel of CUB's that holds the user's functor is merged like any other, and so is checked like any other.
need_cuda 13
take
cat >apply.cuh <<'EOF'
#include <cub/device/device_for.cuh>
#include "check.h"
static __constant__ int factor = FACTOR;
struct Scale {
  int* out;
  __device__ void operator()(int) const { *out = RESULT; }
};
static int apply() {
  int* out = dev_ints(1);
  CK(cub::DeviceFor::Bulk(1, Scale{out}));
  return dev_at(out, 0);
}
EOF
cat >a.cu <<'EOF'
#include "apply.cuh"
__device__ int other();
__global__ void use(int* out) { *out = other(); }
int from_b();
int main() { puts(apply() == 6 && from_b() == 6 ? "OK" : "wrong"); }
EOF
printf '#include "apply.cuh"\n__device__ int other() { return 1; }\nint from_b() { return apply(); }\n' >b.cu

works shim -DFACTOR=2 -DRESULT=factor -c a.cu
works shim -DFACTOR=3 -DRESULT=factor -c b.cu
fails shim a.o b.o -o app
says "Scale.* that uses its own file's factor"

works shim -DFACTOR=2 -DRESULT=6 a.cu b.cu -o app
runs_right app
