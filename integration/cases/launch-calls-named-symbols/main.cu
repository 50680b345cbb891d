#include "check.h"
__constant__ int weights[2];
__device__ int total;
__global__ void kernel(char tag, double scale, int* o) {
  extern __shared__ int s[];
  s[0] = tag * scale;
  total = s[0] + weights[1];
  o[threadIdx.x] = blockDim.x;
}
int main() {
  const int w[2] = {5, 7};
  int *o = dev_ints(3), got = 0;
  size_t size = 0;
  CK(cudaMemcpyToSymbol("weights", w, sizeof w));
  CK(cudaGetSymbolSize(&size, "weights"));
  char tag = 4;
  CK(cudaConfigureCall(dim3(1), dim3(3), 64));
  CK(cudaSetupArgument(&tag, 1, 0));
  CK(cudaSetupArgument(2.5, 8));
  CK(cudaSetupArgument(o, 16));
  CK(cudaLaunch(kernel));
  WANT(dev_at(o, 2) == 3);
  CK(cudaMemcpyFromSymbol(&got, "total", sizeof got));
  WANT(got == 17 && size == sizeof w);
  CK(cudaMemcpyToSymbol(total, w, sizeof(int)));
  WANT(cudaMemcpyToSymbol("no_such_name", w, sizeof w) == cudaErrorInvalidSymbol);
  puts("OK");
}
