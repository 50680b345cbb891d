#include <cstdio>
int eval(int x);
int main() {
  if (eval(4) != 29) return 1;
  std::puts("OK");
}
