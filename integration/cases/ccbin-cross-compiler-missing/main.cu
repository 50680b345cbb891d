#include <stdio.h>
int main() {
#ifdef __aarch64__
  puts("OK");
#else
  puts("wrong: built for the build machine");
  return 1;
#endif
}
