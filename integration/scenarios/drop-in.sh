# shellcheck shell=bash
# A command that needs no repair behaves as it does with nvcc.
take hello.cu use.cu
echo '__global__ void k() { int unused; }' >warns.cu
echo '__global__ void k() { oops }' >broken.cu
same_as_nvcc --version
same_as_nvcc --help
same_as_nvcc
same_as_nvcc -c warns.cu
same_as_nvcc -c broken.cu
same_as_nvcc -c missing.cu
same_as_nvcc -M hello.cu
same_as_nvcc -ptx warns.cu -o -
same_as_nvcc -optf missing
# shellcheck disable=SC2016
works sh -c '"$SHIM" -E hello.cu | head -n 1'
never_says nvcc-shim:

exits 1 env --ignore-signal=CHLD "$SHIM" -c missing.cu
exits 5 env --ignore-signal=CHLD "$SHIM" run -- sh -c 'exit 5'

ln -s "$SHIM" nvcc
works env PATH="$PWD:$PATH" nvcc -V
says 'Cuda compilation tools'
fails ./nvcc version
says "nvcc fatal"

# Standard input, a pipe and the environment survive a second attempt.
echo '-c -arch=sm_20' >options
works shim -x cu - -I. -optf <(cat options) -o piped.o <hello.cu
says 'does not offer sm_20'
works shim piped.o -o piped
runs_right piped
works env NVCC_PREPEND_FLAGS=-DA NVCC_APPEND_FLAGS='-optf options' "$SHIM" warns.cu
says 'does not offer sm_20'

cat warns.cu >>use.cu
works shim -c use.cu
says_once 'was declared but never referenced'
never_says Unresolved

printf '#include <cstdio>\nint main(int, char** v) { printf("%%s %%s %%c\\n", v[0], v[1], getchar()); return 7; }\n' >echo.cu
exits 7 shim -arch=sm_20 -run echo.cu -run-args word <<<x
says '^./a.out word x$'
# Meson has nvcc run a finished program in this way.
same_as_nvcc --run '"/bin/true"'

if "$NVCC" --help | grep -- --jobserver >/dev/null; then
  printf 'all:\n\t+%s -t2 --jobserver -c hello.cu\n' "$SHIM" >Makefile
  works make -j3
  never_says 'Jobserver support'
fi

need script
on_terminal() { TERM=xterm script -qec "$*" /dev/null </dev/null; }
check test "$(on_terminal "$SHIM" -c warns.cu)" = "$(on_terminal nvcc -c warns.cu)"
works on_terminal "$SHIM" -arch=sm_20 -E warns.cu -o out.ii
says $'\e\\[1;36mnote'
works on_terminal NO_COLOR=1 "$SHIM" -arch=sm_20 -E warns.cu -o out.ii
never_says $'\e'
