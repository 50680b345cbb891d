# shellcheck shell=bash
# Meson finds nvcc on PATH, and reads its version from --version.
need meson ninja
take use.cu def.cu main.cpp
cp main.cpp main.cu
cat >meson.build <<'EOF'
project('app', 'cuda')
executable('app', 'main.cu', 'use.cu', 'def.cu')
EOF
# Meson puts a compile cache in front by itself. Its files and its server must not outlive this scenario.
export CCACHE_DIR=$PWD/ccache SCCACHE_DIR=$PWD/sccache SCCACHE_IDLE_TIMEOUT=30
works meson setup stock
fails ninja -C stock
works shim run -- meson setup out
works shim run -- ninja -C out
runs_right out/app
