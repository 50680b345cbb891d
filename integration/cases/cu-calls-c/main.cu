#include "check.h"
#include "ref.h"
__global__ void k(int* o) { atomicAdd(o, threadIdx.x + 1); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 100>>>(d);
  WANT(dev_at(d, 0) == 5050 && ref_sum(1, 100) == 5050);
  puts("OK");
}
