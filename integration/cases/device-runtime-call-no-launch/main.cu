#include "check.h"
__global__ void probe(int* out) {
  cudaStream_t s;
  out[0] = cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking) == cudaSuccess && cudaStreamDestroy(s) == cudaSuccess;
  if (cudaDeviceGetAttribute(out + 1, cudaDevAttrWarpSize, 0) != cudaSuccess) out[1] = -1;
}
int main() {
  int* d = dev_ints(2);
  probe<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 1 && dev_at(d, 1) == 32);
  puts("OK");
}
