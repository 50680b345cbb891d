#include "check.h"
__device__ int own_calls;
__device__ double atomicAdd(double* p, double v) {
  unsigned long long *bits = (unsigned long long*)p, seen = *bits;
  for (int tries = 0; tries < 1000000; ++tries) {
    unsigned long long before = atomicCAS(bits, seen, __double_as_longlong(__longlong_as_double(seen) + v));
    if (before == seen) break;
    seen = before;
  }
  atomicAdd(&own_calls, 1);
  return __longlong_as_double(seen);
}
__device__ double sum;
__device__ float small;
__device__ unsigned count;
__global__ void add() {
  atomicAdd(&sum, .5);
  atomicAdd(&small, 1);
  ::atomicAdd(&count, 2);
}
__global__ void check(int* o) { *o = sum == 128 && small == 256 && count == 512 && own_calls == 256; }
int main() {
  int* o = dev_ints(1);
  add<<<4, 64>>>();
  check<<<1, 1>>>(o);
  WANT(dev_at(o, 0) == 1);
  puts("OK");
}
