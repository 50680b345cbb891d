// The same work, launched in four parts from the device.
#include "gravity.h"
__global__ void launch_parts(const Vec* bodies, Vec* pulls) {
  pull<<<kBlocks / 4, kBlock, 0, cudaStreamFireAndForget>>>(bodies, pulls, threadIdx.x * kBlocks / 4);
}
int main() {
  return measure([](const Vec* bodies, Vec* pulls) { launch_parts<<<1, 4>>>(bodies, pulls); });
}
