# shellcheck shell=bash
# nvcc's own -lib and -shared, and several sources in one -c.
take use.cu def.cu main.cpp hello.cu
fails nvcc -c def.cu use.cu hello.cu
works shim -c def.cu use.cu hello.cu
check is_relocatable use.o
check is_whole_program def.o
check is_whole_program hello.o

works shim -lib def.cu -o libdef.a
works shim main.cpp use.o libdef.a -o from-lib
runs_right from-lib

works shim -Xcompiler -fPIC -shared use.cu def.cu -o libgpu.so
works g++ main.cpp -L. -lgpu -Wl,-rpath,"$PWD" -o from-shared
runs_right from-shared

works shim -lib use.cu def.cu -o libboth.a
works shim main.cpp libboth.a -o from-both
runs_right from-both
