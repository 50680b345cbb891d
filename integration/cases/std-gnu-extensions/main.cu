#include <stdio.h>
#include <string.h>
int main() {
#ifdef linux
  const char sep = '/';
#else
  const char sep = '\\';
#endif
  const char* mask = "??-??-????";
  if (sep == '/' && strlen(mask) == 10)
    puts("OK");
  else {
    printf("wrong: sep %c, mask %s\n", sep, mask);
    return 1;
  }
}
