#include "tables.cuh"
DECLARE(left);
namespace sim {
namespace detail {
IntTexture right;
}
}  // namespace sim
namespace {
texture<int> nameless;
}
template <int N>
__global__ void kernel(int* o, bool pick) {
  o[0] = tex1Dfetch(shared_name, 0) + N;
  o[1] = second(left_tex) + second(sim::detail::right);
  o[2] = pick ? tex1Dfetch<int>(nameless, 0) : tex1Dfetch(left_tex, 0);
}
int main() {
  attach(shared_name, 10, 11);
  attach(left_tex, 20, 21);
  attach(sim::detail::right, 30, 31);
  attach(nameless, 40, 41);
  other_bind();
  int* o = dev_ints(3);
  kernel<1><<<1, 1>>>(o, true);
  WANT(dev_at(o, 0) == 11 && dev_at(o, 1) == 52 && dev_at(o, 2) == 40 && other_read() == 70);
  puts("OK");
}
