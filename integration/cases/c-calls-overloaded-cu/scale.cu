#include "check.h"
__global__ void k(int* o, int x) { *o = x; }
int scale(float x) {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, (int)(x * 1000));
  return dev_at(d, 0);
}
int scale(int x) {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, x * 10);
  return dev_at(d, 0);
}
