#include "check.h"
#include "span.cuh"
__global__ void measure(int* out, int a, int b) { *out = Span(a, b).length(); }
int gpu_length(int a, int b) {
  int* d = dev_ints(1);
  measure<<<1, 1>>>(d, a, b);
  return dev_at(d, 0);
}
