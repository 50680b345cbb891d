#include "check.h"
__device__ int twice(int x) { return 2 * x; }
inline __device__ int bias(int x) { return x + 0x22222; }
__global__ void kb(int* o) { *o = bias(*o); }
int a();
int main() {
  int* d = dev_ints(1);
  kb<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 0x22222);
  WANT(a() == 0x11111);
  puts("OK");
}
