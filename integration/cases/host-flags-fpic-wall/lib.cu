#include "check.h"
int calls;
__global__ void k(int* o, int x) { *o = x + 1; }
extern "C" int next(int x) {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, x);
  return dev_at(d, 0) + 100 * ++calls;
}
