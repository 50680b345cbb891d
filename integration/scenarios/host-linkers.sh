# shellcheck shell=bash
# Each compiler driver with each linker, on objects that need twins, a device link and the runtime libraries.
need clang++ gfortran ld.gold ld.lld ld.mold
take use.cu def.cu main.cpp
works shim -c use.cu def.cu
g++ -fPIC -c main.cpp
echo 'main.o use.o def.o' >objects
for driver in gcc g++ clang++ gfortran; do
  for linker in bfd gold lld mold; do
    fails $driver -fuse-ld=$linker @objects -o $driver-$linker
    works shim run -- $driver -fuse-ld=$linker @objects -o $driver-$linker
    runs_right $driver-$linker
  done
done

works shim run -- g++ -L"$CUDA_LIB" -Wl,--as-needed -lcudart @objects -o order
check grep -q libcudart.so <(readelf -d order)
runs_right order

echo 'int main(void) { return 0; }' >plain.c
gcc plain.c -o stock
works shim run -- gcc plain.c -o hooked
never_says .
check cmp stock hooked
echo 'int main() { return *new int; }' >needs-cxx.cpp
g++ -c needs-cxx.cpp
fails shim run -- gcc needs-cxx.o
never_says nvcc-shim

works shim run -- ld -r use.o def.o -o partial.o
never_says nvcc-shim
