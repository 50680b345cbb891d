# shellcheck shell=bash
# shellcheck disable=SC2016 # the dollars are for the scripts that this writes
# However a build starts its linker, the shim sees the link, or the link fails. And it leaves other programs alone.
need mold clang++
take use.cu def.cu main.cpp
works shim -Xcompiler -fPIC -c use.cu def.cu
g++ -c main.cpp
library=(-shared use.o def.o -L"$CUDA_LIB" -lcudart)

# A shared library with no device link would link, and then not load.
for linker in bfd gold lld mold; do
  fails g++ -fuse-ld=$linker "${library[@]}" -o unseen.so
  says __cudaRegisterLinkedBinary
done

is_repaired() {
  works "${@:2}" "${library[@]}" -o "lib$1.so"
  says 'repair: device-link'
  g++ main.o "$PWD/lib$1.so" -Wl,-rpath-link,"$CUDA_LIB" -o "$1"
  runs_right "$1"
}
is_repaired by-path shim run -- clang++ -fuse-ld="$(command -v mold)"
is_repaired mold-run shim run -- mold -run g++
check grep -q mold <(readelf -p .comment libmold-run.so)

cat >start.c <<'EOF'
#include <string.h>
#include <unistd.h>
extern char** environ;
int main(int count, char** argv) {
  if (strcmp(argv[1], "execl") == 0) execl(argv[2], "nvcc", "-c", "use.cu", "-o", "started.o", (char*)0);
  if (strcmp(argv[1], "execlp") == 0) execlp(argv[2], "nvcc", "-c", "use.cu", "-o", "started.o", (char*)0);
  if (strcmp(argv[1], "execle") == 0) execle(argv[2], "nvcc", "-c", "use.cu", "-o", "started.o", (char*)0, environ);
  return 9;
}
EOF
gcc start.c -o start
for call in execl execlp execle; do works shim run -- ./start $call "$NVCC"; done

# As conda's does, this driver has an ld of its own that comes before COMPILER_PATH, and ends the line with -rpath.
mkdir own
printf '#!/bin/sh\ntouch "%s/own/used"\nexec "%s" "$@"\n' "$PWD" "$(command -v ld)" >own/ld
chmod +x own/ld
printf '*endfile:\n+ -rpath /nowhere\n' >own/more.specs
(
  eval "$(shim env)"
  works g++ -Bown/ -specs=own/more.specs main.o use.o def.o -o own-ld
  check test -e own/used
  for flag in -fuse-ld=gold -Wl,-fuse-ld=gold; do
    works g++ $flag main.o use.o def.o -o by-gold
    check has_section by-gold .note.gnu.gold-version
  done
)
runs_right own-ld

# A program of the project's that is called ld is left to itself, with its streams and its files.
mkdir tools
printf '#!/bin/sh\necho kept >"$2"\nreadlink /proc/$$/fd/1\nkill -TERM $PPID\n' >tools/ld
chmod +x tools/ld
shim run -- sh -c 'tools/ld -o data >streams; true' || true
check grep -qx kept data
check grep -q /streams streams

# The exec hook is a 64-bit library, of which a 32-bit program's loader would complain.
if [[ $(uname -m) == x86_64 ]]; then
  [[ -e /lib/ld-linux.so.2 ]] || skip "there is no loader for 32-bit programs"
  printf '.globl _start\n_start: mov $1, %%eax\nxor %%ebx, %%ebx\nint $0x80\n' >narrow.s
  gcc -m32 -nostdlib -pie narrow.s -o tools/narrow
  if tools/narrow; then
    PATH=$PWD/tools:$PATH works shim run -- sh -c 'tools/narrow && env narrow'
    never_says .
  fi
fi

# Nor may it stop a sanitised program, whatever options the build gives that.
echo 'int main(void) { return 0; }' | gcc -fsanitize=address -x c - -o sanitised
works shim run -- env ASAN_OPTIONS=detect_leaks=0 ./sanitised
