// Needs no repair.
#include "check.h"
__global__ void answer(int* out) { *out = 42; }
int main() {
  int* out = dev_ints(1);
  answer<<<1, 1>>>(out);
  WANT(dev_at(out, 0) == 42);
  puts("OK");
}
