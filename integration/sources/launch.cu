// A device-side launch. NAME names its host function, so that a program can hold several.
#include "check.h"
#ifndef NAME
#define NAME seven_scaled
#endif
static __global__ void child(int* out) { *out = 42; }
static __global__ void parent(int* out) { child<<<1, 1>>>(out); }
int NAME() {
  int* out = dev_ints(1);
  parent<<<1, 1>>>(out);
  return dev_at(out, 0);
}
