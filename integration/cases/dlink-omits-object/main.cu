#include "check.h"
int extra();
__global__ void main_k(int* o) { *o = 11; }
int main() {
  int* d = dev_ints(1);
  main_k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 11 && extra() == 22);
  puts("OK");
}
