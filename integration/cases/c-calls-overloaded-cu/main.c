#include <stdio.h>
int scale(int x);
int main(void) {
  if (scale(4) != 40) return 1;
  puts("OK");
  return 0;
}
