#include "check.h"
__device__ int half_of(int);
__global__ void child(int* o, int x) { *o = half_of(x); }
__global__ void parent(int* o) { child<<<1, 1>>>(o, 90); }
int main() {
  int* d = dev_ints(1);
  parent<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 45);
  puts("OK");
}
