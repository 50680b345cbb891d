#include "check.h"
struct Sample {
  double value;
  int tag;
};
__global__ void k(int* o, Sample s) {
  o[0] = (int)((s.value - 1.0) * 1099511627776.0);
  o[1] = s.tag;
}
int main() {
  Sample s = {1.0 + 3.0 / 1099511627776.0, 77};
  int* d = dev_ints(2);
  k<<<1, 1>>>(d, s);
  WANT(dev_at(d, 0) == 3 && dev_at(d, 1) == 77);
  puts("OK");
}
