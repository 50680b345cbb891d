# shellcheck shell=bash
# A flag that two repairs change in turn is one change in the report, and that change is enough for stock nvcc.
need_cuda 13
echo '#include <thrust/pair.h>' >pair.cu
works shim -std=gnu++11 -c pair.cu
works shim report
says_once '  fix: '
says 'replace -std=gnu\+\+11 with -std=c\+\+17 -Xcompiler -std=gnu\+\+17 where pair.o is built'
works nvcc -std=c++17 -Xcompiler -std=gnu++17 -c pair.cu

# Also where the second repair is made in each step of a split command.
take use.cu def.cu main.cpp
works shim -c use.cu
cat pair.cu >>def.cu
works shim clean
works shim -std=gnu++11 use.o def.cu pair.cu main.cpp -o app
works shim report
says_once 'fix: replace -std'
says 'replace -std=gnu\+\+11 with -std=c\+\+17 -Xcompiler -std=gnu\+\+17 where app is built'
runs_right app
