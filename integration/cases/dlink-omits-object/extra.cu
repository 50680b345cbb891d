#include "check.h"
__global__ void extra_k(int* o) { *o = 22; }
int extra() {
  int* d = dev_ints(1);
  extra_k<<<1, 1>>>(d);
  return dev_at(d, 0);
}
