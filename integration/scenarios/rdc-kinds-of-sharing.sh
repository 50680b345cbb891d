# shellcheck shell=bash
# Templates, function pointers, hidden definitions, and every kind of variable, shared between files.
take
cat >lib.cu <<'EOF'
template <class T> __device__ T twice(T x) { return 2 * x; }
template __device__ int twice<int>(int);
__device__ int negated(int x) { return -x; }
inline __device__ int shared_count;
__global__ void count() { shared_count = 9; }
void set_count() { count<<<1, 1>>>(); }
EOF
cat >hidden.cu <<'EOF'
#ifdef __CUDA_ARCH__
__device__ int device_only() { return 5; }
#endif
EOF
cat >data.cu <<'EOF'
namespace data { __device__ __managed__ int managed = 3; }
__device__ int table[2] = {10, 20};
extern const __constant__ int fixed = 4;
EOF
cat >main.cu <<'EOF'
#include "check.h"
template <class T> __device__ T twice(T);
__device__ int negated(int), device_only();
__device__ int (*pointer)(int) = negated;
inline __device__ int shared_count;
namespace data { extern __device__ __managed__ int managed; }
extern __device__ int table[];
extern const __constant__ int fixed;
void set_count();
__global__ void all(int* o) { o[0] = twice(4); o[1] = pointer(2); o[2] = device_only(); o[3] = data::managed + table[1] + shared_count + fixed; }
int main() {
  int* d = dev_ints(4);
  set_count();
  all<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 8 && dev_at(d, 1) == -2 && dev_at(d, 2) == 5 && dev_at(d, 3) == 36);
  puts("OK");
}
EOF
fails nvcc -std=c++17 main.cu lib.cu hidden.cu data.cu -o app
works shim -std=c++17 main.cu lib.cu hidden.cu data.cu -o app
never_says 20044
runs_right app
