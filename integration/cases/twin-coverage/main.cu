#include <stdio.h>
__device__ int twice(int);
__global__ void k(int* o) { *o = twice(21); }
int main(int argc, char**) {
  if (argc > 1) return 0;
  if (fopen("def.gcda", "r"))
    puts("OK");
  else {
    puts("wrong: no def.gcda");
    return 1;
  }
}
