#include "check.h"
__device__ int scaled(int);
__global__ void k(int* o) { *o = scaled(2); }
int main() {
  cudaGetLastError();
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 42);
  puts("OK");
}
