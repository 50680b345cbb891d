#include "check.h"
__device__ int other(int);
inline __device__ __noinline__ int weight(int x) { return x * 100; }
__global__ void k(int* o) { *o = weight(*o + 3) + other(*o + 3); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 304);
  puts("OK");
}
