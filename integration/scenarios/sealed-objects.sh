# shellcheck shell=bash
# An object that needs only the device runtime links with a g++ that the shim never sees.
take launch.cu main.cpp use.cu def.cu
fails nvcc -c launch.cu
works shim -Xcompiler -fPIC -c launch.cu
never_says 'may not get to see'
works g++ main.cpp launch.o -L"$CUDA_LIB" -lcudart -o one
runs_right one

works g++ -shared launch.o -L"$CUDA_LIB" -lcudart -o libsealed.so
works g++ main.cpp -L. -lsealed -Wl,-rpath,"$PWD" -Wl,-rpath-link,"$CUDA_LIB" -o shared
runs_right shared

cp launch.cu second.cu
cp launch.cu third.cu
echo '__device__ int scaled(int x) { return 6 * x; }' >>second.cu
works shim -DNAME=second -c second.cu
works nvcc -DNAME=third -dc third.cu
cat >all.cpp <<'EOF'
#include <cstdio>
int seven_scaled(), second();
int main() { std::puts(seven_scaled() == 42 && second() == 42 ? "OK" : "wrong"); }
EOF
works g++ all.cpp launch.o second.o -L"$CUDA_LIB" -lcudart -o two
runs_right two
works nvcc -Dsecond=third all.cpp launch.o third.o -o beside-rdc
runs_right beside-rdc

# use.cu needs a function from inside a sealed object.
works shim -c use.cu
says_once 'may not get to see the link'
works shim all.cpp use.o second.o -o unsealed
runs_right unsealed
