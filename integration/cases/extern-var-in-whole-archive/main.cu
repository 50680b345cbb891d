#include "check.h"
#include "state.cuh"
__global__ void k(int* o) { *o = g_offset + 1; }
int main() {
  int* d = dev_ints(1);
  set_offset(500);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 501);
  puts("OK");
}
