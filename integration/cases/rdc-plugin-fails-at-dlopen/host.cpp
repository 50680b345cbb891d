#include <dlfcn.h>

#include <cstdio>
int main() {
  void* h = dlopen("bits.so", RTLD_NOW);
  if (!h) {
    std::fprintf(stderr, "%s\n", dlerror());
    return 2;
  }
  auto bits = reinterpret_cast<int (*)(int)>(dlsym(h, "bits"));
  if (!bits || bits(0xF0F) != 8) return 1;
  std::puts("OK");
}
