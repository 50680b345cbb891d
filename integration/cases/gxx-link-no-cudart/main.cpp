#include <cstdio>
int gpu_mul(int, int);
int main() {
  if (gpu_mul(6, 7) != 42) return 1;
  std::puts("OK");
}
