#include "check.h"
__device__ void trace(int);  // defined only in debug builds
__noinline__ __device__ void work(int* o, bool verbose) {
  if (verbose) trace(*o);
  *o = 42;
}
__global__ void k(int* o) { work(o, false); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 42);
  puts("OK");
}
