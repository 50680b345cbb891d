#include "check.h"
extern "C" int c_side(int);
__global__ void k(int* o, int x) { *o = x * x; }
int norm1(int x) {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, x);
  return dev_at(d, 0);
}
int main() {
  WANT(norm1(-6) == 36 && c_side(-6) == 6);
  puts("OK");
}
