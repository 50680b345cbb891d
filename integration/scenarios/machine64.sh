# shellcheck shell=bash
# 32-bit flags in every spelling, and 32-bit files.
take hello.cu
fails nvcc -m 32 -E hello.cu -o out.ii
for flags in -m32 '-m 32' --machine=32 '-Xcompiler -m32' '-Xcompiler=-O1,-m32'; do
  # shellcheck disable=SC2086
  works shim $flags -E hello.cu -o out.ii
  says 'repair: build with --machine 64'
done
as --32 /dev/null -o narrow.o || skip "this assembler makes no 32-bit code"
works shim -c hello.cu
fails shim hello.o narrow.o -o app
says 'nvcc-shim: .*32-bit files: narrow.o'
