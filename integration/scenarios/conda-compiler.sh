# shellcheck shell=bash
# conda's g++, in OTHER_GXX, links what the system's compiled. It has its own ld, specs and cc1plus.
[[ -x ${OTHER_GXX:-} ]] || skip "OTHER_GXX names no second g++"
take use.cu def.cu main.cpp
works shim -c use.cu def.cu
works shim run -- "$OTHER_GXX" main.cpp use.o def.o -o under-run
runs_right under-run

works shim clean
eval "$(shim env)"
works nvcc -c use.cu def.cu
works "$OTHER_GXX" main.cpp use.o def.o -o under-env
runs_right under-env
