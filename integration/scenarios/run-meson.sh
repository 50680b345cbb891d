# shellcheck shell=bash
# Meson finds nvcc on PATH, and reads its version from --version.
need meson ninja
take use.cu def.cu main.cpp
cp main.cpp main.cu
cat >meson.build <<'EOF'
project('app', 'cuda')
executable('app', 'main.cu', 'use.cu', 'def.cu')
EOF
# Meson would put a compile cache in front by itself, whose server would outlive this scenario.
export CUDACXX=nvcc
works meson setup stock
fails ninja -C stock
works shim run -- meson setup out
works shim run -- ninja -C out
runs_right out/app
