#include "../check.h"
__device__ int invert(int v);
__global__ void k(int* o, int v) { *o = invert(v); }
int gpu_invert(int v) {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, v);
  return dev_at(d, 0);
}
