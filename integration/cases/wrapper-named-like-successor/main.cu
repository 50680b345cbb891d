#include <stdio.h>
namespace compat {
inline cudaError_t cudaDeviceSynchronize() { return cudaThreadSynchronize(); }
}  // namespace compat
int main() {
  compat::cudaDeviceSynchronize();
  puts("OK");
}
