#include "check.h"
__device__ int blend(int a, int b);
__global__ void k(int* o) { *o = blend(10, 30); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 20);
  puts("OK");
}
