#include "check.h"
extern __global__ void odds(int* o);
int main() {
  int* d = dev_ints(4);
  odds<<<1, 4>>>(d);
  for (int i = 0; i < 4; i++) WANT(dev_at(d, i) == 2 * i + 1);
#ifdef __CUDACC_RDC__
  WANT(!"built with -rdc");
#endif
  puts("OK");
}
