#include "check.h"
__global__ void child(int* o) { *o = 20; }
__global__ void parent(int* o) {
  child<<<1, 1>>>(o);
  if (cudaDeviceSynchronize() == cudaSuccess) *o += 1;
}
int main() {
  int* d = dev_ints(1);
  parent<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 21);
  puts("OK");
}
