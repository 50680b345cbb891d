# shellcheck shell=bash
# Code that the shim made relocatable is linked with LTO, which inlines across files again.
take use.cu def.cu main.cpp
works shim doctor
grep -q 'with LTO' "$LOG" || skip "this toolkit cannot link with -dlto"
planned_link() { works shim plan -arch=sm_90 use.o def.o main.o -o planned; }

works shim -arch=sm_90 -c use.cu def.cu main.cpp
planned_link
says -dlto
works shim -arch=sm_90 use.o def.o main.o -o app
runs_right app
planned_link
never_says ' -dlink ' ' -c '

works shim plan -arch=sm_90 -fmad=false use.cu def.cu main.cpp
never_says -dlto
NVCC_SHIM_LTO=0 planned_link
never_says -dlto
nvcc -arch=sm_90 -dc def.cu
planned_link
never_says -dlto

# Linked for an older GPU alone, the program must still run on a newer one.
NVCC_SHIM_TARGET=portable works shim -arch=sm_75 use.cu def.cu main.cpp -o portable
runs_right portable
works shim -arch=compute_75 use.cu def.cu main.cpp -o virtual
runs_right virtual
