#include "check.h"
int left();
int right();
__device__ int neg(int);
__global__ void main_k(int* o) { *o = neg(7); }
int main() {
  int* d = dev_ints(1);
  main_k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == -7 && left() == 100 && right() == 200);
  puts("OK");
}
