#include "check.h"
namespace dec {
__device__ int digit_sum(int n);
}
__global__ void k(int* o, int n) { *o = dec::digit_sum(n); }
int launch(int n) {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, n);
  return dev_at(d, 0);
}
