#include "tables.cuh"
__global__ void other_kernel(int* o) { *o = tex1Dfetch(shared_name, 0); }
void other_bind() { attach(shared_name, 70, 71); }
int other_read() {
  int* o = dev_ints(1);
  other_kernel<<<1, 1>>>(o);
  return dev_at(o, 0);
}
