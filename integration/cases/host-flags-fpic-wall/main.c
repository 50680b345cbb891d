#include <stdio.h>
int next(int);
int main(void) {
  if (next(8) != 109) return 1;
  puts("OK");
  return 0;
}
