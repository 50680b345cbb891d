#include "check.h"
__global__ void k(int* o, int a, int b) { *o = a * b; }
int gpu_mul(int a, int b) {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, a, b);
  int v = dev_at(d, 0);
  CK(cudaFree(d));
  return v;
}
