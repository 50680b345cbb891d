#include "check.h"
#include "weights.h"
__constant__ int weights[2] = {3, 4};
__global__ void w(int* o, int x) { *o = weights[0] * x + weights[1]; }
int weighted(int x) {
  int* d = dev_ints(1);
  w<<<1, 1>>>(d, x);
  return dev_at(d, 0);
}
