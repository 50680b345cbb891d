#include "check.h"
enum Kind { A, B };
struct Item {
  Kind kind;
  char tag;
  short value;
};
__global__ void size_on_device(int* o) { *o = 1000 + sizeof(Item); }
__global__ void get(const Item* items, int* o) { *o = items[1].value; }
int main() {
  printf("host sizeof %zu\n", sizeof(Item));
  fflush(stdout);
  Item h[4] = {{A, 0, 1}, {B, 0, 42}, {A, 0, 3}, {A, 0, 4}}, *d;
  CK(cudaMalloc(&d, 64));
  CK(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
  int* o = dev_ints(1);
  get<<<1, 1>>>(d, o);
  WANT(dev_at(o, 0) == 42);
  puts("OK");
}
