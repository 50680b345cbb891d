#include <stdio.h>
__device__ int gain(int);
int host_gain();
__global__ void k(int* o) { *o = gain(21); }
int main() {
  if (host_gain() == 2)
    puts("OK");
  else {
    printf("wrong: GAIN is %d\n", host_gain());
    return 1;
  }
}
