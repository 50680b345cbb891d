#include "check.h"
__global__ void grey(int* o, int r, int g, int b) { *o = (r + 2 * g + b) / 4; }
int main() {
  int* d = dev_ints(1);
  grey<<<1, 1>>>(d, 40, 100, 200);
  WANT(dev_at(d, 0) == 110);
  puts("OK");
}
