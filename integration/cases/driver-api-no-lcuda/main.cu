#include <cuda.h>

#include "check.h"
int main() {
  CUdevice dev;
  int warp = 0;
  WANT(cuInit(0) == CUDA_SUCCESS);
  WANT(cuDeviceGet(&dev, 0) == CUDA_SUCCESS);
  WANT(cuDeviceGetAttribute(&warp, CU_DEVICE_ATTRIBUTE_WARP_SIZE, dev) == CUDA_SUCCESS);
  WANT(warp == 32);
  puts("OK");
}
