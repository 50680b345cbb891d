#include <stdio.h>
int times8(int);
int main(void) {
  if (times8(5) != 40) return 1;
  puts("OK");
  return 0;
}
