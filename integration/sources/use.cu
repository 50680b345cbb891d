// Calls a device function of def.cu.
#include "check.h"
#include "def.h"
__global__ void use(int* out) { *out = scaled(7); }
int seven_scaled() {
  int* out = dev_ints(1);
  use<<<1, 1>>>(out);
  return dev_at(out, 0);
}
