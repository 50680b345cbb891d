# shellcheck shell=bash
# Where no repair exists: nvcc's status and diagnostics, then the symbol, the files and the remedy.
take use.cu def.cu main.cpp
works shim -c use.cu main.cpp

exits 255 shim use.o main.o -o app
says 'nvlink error' 'use.cu uses scaled\(int\) in device code, and no file of this link defines it'
exits 255 shim use.cu main.cpp -o app
says 'Unresolved extern function' 'no file of this link defines it'

echo 'int scaled(int x) { return x; }' >host.cu
works shim -c host.cu
exits 255 shim use.o host.o main.o -o app
says 'host.o defines it only for the host' '__host__ __device__'

works nvcc -c def.cu
exits 255 shim use.o def.o main.o -o app
says 'def.o must be compiled again' 'scaled\(int\)' 'before the shim was in use' CCACHE_RECACHE=1

works shim -x cu - -I. -c -o def.o <def.cu
exits 255 shim use.o def.o main.o -o app
says 'standard input'

# These two objects have the same bytes, since nothing in def.cu calls its function.
mkdir other
works shim --keep --keep-dir other -DSCALE=6 -c def.cu -o six.o
works shim --keep --keep-dir other -DSCALE=3 -c def.cu -o three.o
check cmp six.o three.o
works shim use.o six.o main.o -o six
runs_right six
cp six.o copy.o
exits 255 shim use.o copy.o main.o -o app
says 'different commands gave these same bytes' SCALE=6 SCALE=3

echo '__device__ int value = 1;' | tee one.cu >two.cu
echo 'extern __device__ int value; __global__ void k(int* o) { *o = value; } int main() {}' >reader.cu
fails shim reader.cu one.cu two.cu -o app
says 'one.cu and two.cu each define value'
check test ! -e app

exits 255 shim -cubin use.cu
says 'no link follows'
