extern "C" const char table[] = "new";
__device__ int twice(int x) { return 2 * x; }
int h() { return 1; }
static int z = h();
