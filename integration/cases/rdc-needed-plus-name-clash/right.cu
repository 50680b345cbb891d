#include "check.h"
__device__ int bias = 200;
__global__ void right_k(int* o) { *o = bias; }
int right() {
  int* d = dev_ints(1);
  right_k<<<1, 1>>>(d);
  return dev_at(d, 0);
}
