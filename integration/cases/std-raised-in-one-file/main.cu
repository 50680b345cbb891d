#include <stdio.h>

#include "opts.h"
int main() {
  Opts o{"abc", 42};
  int n = count_of(o);
  if (n == 42)
    puts("OK");
  else {
    printf("wrong: %d\n", n);
    return 1;
  }
}
