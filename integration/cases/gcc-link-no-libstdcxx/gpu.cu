#include "check.h"
__global__ void k(int* o, int x) { *o = x << 3; }
extern "C" int times8(int x) {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, x);
  return dev_at(d, 0);
}
