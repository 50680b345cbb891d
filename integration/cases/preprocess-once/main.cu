#include <stdio.h>
int main() {
  if (COPIES == 1)
    puts("OK");
  else {
    printf("wrong: %d copies\n", COPIES);
    return 1;
  }
}
