#include "check.h"
#include "tools.cuh"
int main() {
  int* d = dev_ints(4);
  set_all<int><<<1, 4>>>(d, 9);
  for (int i = 0; i < 4; i++) WANT(dev_at(d, i) == 9);
  puts("OK");
}
