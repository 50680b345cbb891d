#include <cstdio>
int launch(int n);
int main() {
  if (launch(98765) != 35) return 1;
  std::puts("OK");
}
