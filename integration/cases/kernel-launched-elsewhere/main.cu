#include "check.h"
__global__ void k(int* o);
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 42);
  puts("OK");
}
