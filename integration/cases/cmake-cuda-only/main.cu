#include "check.h"
__device__ int isqrt(int n);
__global__ void k(int* o) { *o = isqrt(150); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 12);
  puts("OK");
}
