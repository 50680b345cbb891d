#include "check.h"
#include "shapes.cuh"
__global__ void areas(int* out) {
  Square a(6);
  Wedge b(6);
  Shape* volatile p = threadIdx.x ? (Shape*)&b : (Shape*)&a;
  out[threadIdx.x] = p->area();
}
int main() {
  int* d = dev_ints(2);
  areas<<<1, 2>>>(d);
  WANT(dev_at(d, 0) == 36 && dev_at(d, 1) == 18);
  puts("OK");
}
