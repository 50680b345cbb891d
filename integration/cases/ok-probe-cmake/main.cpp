#include <cuda_runtime.h>
#include <stdio.h>
int main() {
#ifdef HAVE_THREAD_SYNC
  cudaThreadSynchronize();
  puts("wrong: configure took the other path");
  return 1;
#else
  cudaDeviceSynchronize();
  puts("OK");
#endif
}
