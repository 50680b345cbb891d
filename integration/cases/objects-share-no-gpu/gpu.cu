#include "check.h"
__global__ void triple(int* o, int x) { *o = 3 * x; }
int tripled(int x) {
  int* d = dev_ints(1);
  triple<<<1, 1>>>(d, x);
  return dev_at(d, 0);
}
