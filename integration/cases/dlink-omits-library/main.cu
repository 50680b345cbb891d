#include "check.h"
__device__ int mix(int a, int b);
__global__ void k(int* o) { *o = mix(2, 5); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 67);
  puts("OK");
}
