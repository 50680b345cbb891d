#include "check.h"
__device__ int inc(int x);
__global__ void child(int* o) { *o = inc(41); }
__global__ void k(int* o) { child<<<1, 1>>>(o); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 42);
  puts("OK");
}
