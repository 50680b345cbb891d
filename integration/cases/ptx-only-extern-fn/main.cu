#include "check.h"
__device__ int halve(int);
__global__ void k(int* o) { *o = halve(*o + 84); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 42);
  puts("OK");
}
