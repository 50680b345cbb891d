#include "check.h"
#include "weights.h"
__global__ void first(int* o) { *o = weights[0]; }
int main() {
  int* d = dev_ints(1);
  first<<<1, 1>>>(d);
  WANT(weighted(dev_at(d, 0)) == 13);
  puts("OK");
}
