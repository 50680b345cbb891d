# shellcheck shell=bash
# Spaces, quotes, commas, $, backticks and non-ASCII text stay text.
# shellcheck disable=SC2016
odd='a b,c'\''d"e$HOME`touch pwned`é'
mkdir "$odd"
cp -r "$(dirname "$SHIM")/../lib" "$odd/"
mkdir "$odd/bin" "$odd/work"
cp "$SHIM" "$odd/bin/"
SHIM=$PWD/$odd/bin/nvcc-shim
export NVCC_SHIM_DIR=$PWD/$odd/store
# nvcc itself gives a source's folder to a shell, which only the quotes and backticks would upset.
# shellcheck disable=SC2016
mkdir 'in, $plain é' && cd 'in, $plain é' || exit
take use.cu def.cu main.cpp
mv def.cu "it's a (déf).cu"

works shim run -- nvcc -c use.cu
works shim run -- nvcc '-DSCALE=(1\, 6)' -c "it's a (déf).cu" -o 'd é f.o'
ar rcs 'lib a,b.a' 'd é f.o'
works shim run -- g++ main.cpp use.o 'lib a,b.a' -o 'an app'
runs_right 'an app'
works shim main.cpp use.o 'd é f.o' -o by-nvcc
runs_right by-nvcc
works shim report --json

PATH=$PATH:/$odd
eval "$(shim env)"
check test "${PATH##*:}" = "/$odd"
works g++ main.cpp use.o 'd é f.o' -o by-env
check test -z "$(find .. -name pwned)"
