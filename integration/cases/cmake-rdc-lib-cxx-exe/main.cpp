#include <cstdio>
int gpu_invert(int v);
int main() {
  if (gpu_invert(55) != 200) return 1;
  std::puts("OK");
}
