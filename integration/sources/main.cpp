#include <cstdio>
int seven_scaled();
int main() { std::puts(seven_scaled() == 42 ? "OK" : "wrong"); }
