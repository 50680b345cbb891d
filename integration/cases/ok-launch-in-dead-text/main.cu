#include <string.h>

#include "check.h"
__global__ void child(int* o) { *o = -1; }
__global__ void parent(int* o) {
  // child<<<1, 1>>>(o);
#if 0
  extern __device__ int budget;
  child<<<budget, 1>>>(o);
#endif
  const char note[] = "child<<<1, 1>>>(o); extern __device__ int f();";
  *o = note[5];
}
int main() {
  int* d = dev_ints(1);
  parent<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == '<');
#ifdef __CUDACC_RDC__
  WANT(!"built with -rdc");
#endif
  puts("OK");
}
