#include "check.h"
__global__ void bits_k(int* o, int x) { *o = __popc(x); }
extern "C" int bits(int x) {
  int* d = dev_ints(1);
  bits_k<<<1, 1>>>(d, x);
  return dev_at(d, 0);
}
