#include "check.h"
__device__ int bias = 100;
__global__ void left_k(int* o) { *o = bias; }
int left() {
  int* d = dev_ints(1);
  left_k<<<1, 1>>>(d);
  return dev_at(d, 0);
}
