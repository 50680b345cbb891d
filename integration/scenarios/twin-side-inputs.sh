# shellcheck shell=bash
# A twin is built from what its object was built from, also where only the assembler reads that.
take use.cu def.cu
cat >>def.cu <<'EOF'
asm(".section .rodata\n.globl blob\nblob: .incbin \"blob.txt\"\n.byte 0\n.text");
EOF
cat >main.cpp <<'EOF'
#include <cstdio>
extern "C" const char blob[];
int main() { std::puts(blob); }
EOF
printf wrong >blob.txt
works shim -c use.cu def.cu main.cpp
works shim use.o def.o main.o -o app
printf OK >blob.txt
works shim -c def.cu
works shim use.o def.o main.o -o app
runs_right_here app

works shim -c def.cu
printf later >blob.txt
fails shim use.o def.o main.o -o app
says 'blob.txt has changed'

# An output path that goes up from a link.
take def.cu main.cpp
mkdir -p deep/down
ln -s deep/down link
works shim -c use.cu -o link/../use.o
works shim -c def.cu -o link/../def.o
works shim deep/use.o link/../def.o main.cpp -o link/../app
runs_right deep/app

# The program names no file in the shim's temporary directory, for its counts or its debug information.
need clang++
for compiler in g++ clang++; do
  works shim -ccbin $compiler -g -Xcompiler --coverage,-gsplit-dwarf -c def.cu
  works shim -ccbin $compiler -Xcompiler --coverage deep/use.o def.o main.cpp -o counted
  works strings counted
  says "$PWD/def.gcda"
  never_says 'def\.dwo'
done
