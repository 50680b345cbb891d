#include "../check.h"
__device__ int poly(int x);
__global__ void eval_k(int* o, int x) { *o = poly(x); }
int eval(int x) {
  int* d = dev_ints(1);
  eval_k<<<1, 1>>>(d, x);
  return dev_at(d, 0);
}
