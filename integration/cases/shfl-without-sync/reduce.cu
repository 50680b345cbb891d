#include "check.h"
__global__ void warp_sum(int* o) {
  int v = threadIdx.x;
  for (int step = 16; step; step /= 2) v += __shfl_down(v, step);
  if (threadIdx.x == 0) *o = v;
}
int main() {
  int* d = dev_ints(1);
  warp_sum<<<1, 32>>>(d);
  WANT(dev_at(d, 0) == 496);
  puts("OK");
}
