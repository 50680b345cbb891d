# shellcheck shell=bash
# Programs without code for a GPU. The list names the newest architecture, which no older machine code serves.
take hello.cu use.cu def.cu main.cpp
newest=$(nvcc --list-gpu-code | sort -V | tail -n 1)
old=(-gencode 'arch=compute_75,code=sm_75')

NVCC_SHIM_TARGET=$newest works shim "${old[@]}" hello.cu -o warned
says "warning: warned has no code for $newest of the target setting, only sm_75"
works nvcc "${old[@]}" hello.cu -o stock
check test "$(objdump -s -j .nv_fatbin warned | tail -n +4)" = "$(objdump -s -j .nv_fatbin stock | tail -n +4)"
NVCC_SHIM_TARGET=$newest exits 1 shim doctor --strict warned
NVCC_SHIM_TARGET=$newest works shim doctor warned

export NVCC_SHIM_TARGET=$newest
printf 'all: a b\nhello.o:\n\tnvcc %s -c hello.cu\na b: hello.o\n\tg++ $< -L%s -lcudart_static -o $@\n' "${old[*]}" "$CUDA_LIB" >Makefile
works shim run -- make
says_once "warning: a has no code for $newest"
never_says 'hello.o has' 'b has no code'

works shim -arch=sm_75 hello.cu -o with-ptx
never_says "no code for $newest"
NVCC_SHIM_POLICIES=gpu-coverage=error fails shim "${old[@]}" hello.cu -o refused
check test ! -e refused

export NVCC_SHIM_POLICIES=gpu-coverage=fix
works shim "${old[@]}" hello.cu -o fixed
says "repair: add -gencode=arch=compute_75,code=sm_"
never_says warning:
works shim doctor --strict fixed
runs_right fixed
works shim run -- sh -c "nvcc ${old[*]} -dc use.cu def.cu && nvcc ${old[*]} use.o def.o main.cpp -o relocatable"
works shim doctor --strict relocatable
runs_right relocatable

# It would be wrong to compile for an older GPU than the author ever did.
NVCC_SHIM_TARGET=sm_75 works shim -gencode arch=compute_90,code=sm_90 hello.cu -o newer
says 'warning: newer has no code for sm_75'
never_says 'repair: add -gencode=arch=compute_75'
