namespace dec {
__device__ int digit_sum(int n) {
  int s = 0;
  for (; n; n /= 10) s += n % 10;
  return s;
}
}  // namespace dec
