#include "check.h"
__device__ int twice(int);
inline __device__ int bias(int x) { return x + 0x11111; }
__global__ void ka(int* o) { *o = bias(twice(*o)); }
int a() {
  int* d = dev_ints(1);
  ka<<<1, 1>>>(d);
  return dev_at(d, 0);
}
