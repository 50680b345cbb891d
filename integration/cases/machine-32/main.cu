#include "check.h"
__global__ void k(int* o) { *o = sizeof(void*); }
int main() {
  int* d = dev_ints(1);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == (int)sizeof(void*));
  puts("OK");
}
