# shellcheck shell=bash
# ccache below nvcc: as a link named gcc, behind a script, and behind two.
need ccache
take use.cu def.cu main.cpp
export CCACHE_DIR=$PWD/ccache
mkdir links
for name in gcc g++; do ln -s "$(command -v ccache)" links/$name; done
printf '#!/bin/sh\nexec ccache g++ "$@"\n' >near
printf '#!/bin/sh\nexec ./near "$@"\n' >far
chmod +x near far
calls() { ccache --print-stats | awk '/^(cache_miss|(direct|preprocessed)_cache_hit)/ { n += $2 } END { print n }'; }

PATH=$PWD/links:$PATH works shim -c def.cu
check is_whole_program def.o
check test "$(calls)" = 1
works shim -ccbin ./near -c def.cu -o near.o
check test "$(calls)" = 2
works shim -ccbin ./far -c def.cu -o far.o
check is_whole_program far.o

works shim main.cpp use.cu def.o -o app
runs_right app
