/* An nvcc that only leaves what a real compile left: an object, and gcc's list of headers. */
#include <stdio.h>
#include <stdlib.h>

static void copy(const char* from, const char* to) {
  static char bytes[1 << 20];
  FILE *in = fopen(from, "rb"), *out = fopen(to, "wb");
  fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, in), out);
  fclose(out);
}

int main(void) {
  const char* list = getenv("SUNPRO_DEPENDENCIES");
  copy("real.o", "out.o");
  copy("real.d", list ? list : "unused.d");
  return 0;
}
