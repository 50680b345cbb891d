#include <stdio.h>
int main() {
  if (fopen("data.json", "r"))
    puts("OK");
  else {
    puts("wrong: data.json was deleted");
    return 1;
  }
}
