#include "check.h"
__global__ void sum(int* o) {
  int s = __reduce_add_sync(0xffffffff, 1);
  if (threadIdx.x == 0) *o = s;
}
int main() {
  int* d = dev_ints(1);
  sum<<<1, 32>>>(d);
  WANT(dev_at(d, 0) == 32);
  puts("OK");
}
