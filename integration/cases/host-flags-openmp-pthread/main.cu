#include "check.h"
__global__ void k(int* o, int x) { *o = x * 11; }
int main() {
  int threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : threads)
  threads += 1;
  int* d = dev_ints(1);
  k<<<1, 1>>>(d, threads);
  WANT(dev_at(d, 0) == 33);
  puts("OK");
}
