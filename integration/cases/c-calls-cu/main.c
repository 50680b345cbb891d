#include <stdio.h>

#include "dot.h"
int main(void) {
  const int a[3] = {1, 2, 3}, b[3] = {4, 5, 6};
  if (gpu_dot(a, b, 3) != 32) return 1;
  puts("OK");
  return 0;
}
