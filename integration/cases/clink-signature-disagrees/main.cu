#include <stdio.h>
float area(float w, float h);
int main() {
  float a = area(6, 7);
  if (a == 42)
    puts("OK");
  else {
    printf("wrong: %g\n", a);
    return 1;
  }
}
