#include "check.h"
#include "pool.cuh"
void fill();
__global__ void k(int* o) { *o = pool_size; }
int main() {
  int* d = dev_ints(1);
  fill();
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 64);
  puts("OK");
}
