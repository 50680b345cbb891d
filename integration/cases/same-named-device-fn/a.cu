#include "check.h"
__device__ __noinline__ int weight(int x) { return x + 1; }
__global__ void a_k(int* o, int x) { *o = weight(x); }
int run_a(int x) {
  int* d = dev_ints(1);
  a_k<<<1, 1>>>(d, x);
  return dev_at(d, 0);
}
