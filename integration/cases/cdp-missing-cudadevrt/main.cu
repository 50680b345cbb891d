#include "check.h"
__global__ void descend(int* out, int depth) {
  out[depth] = depth * depth + 1;
  if (depth < 3) descend<<<1, 1>>>(out, depth + 1);
}
int main() {
  int* d = dev_ints(4);
  descend<<<1, 1>>>(d, 0);
  for (int i = 0; i < 4; i++) WANT(dev_at(d, i) == i * i + 1);
  puts("OK");
}
