# shellcheck shell=bash
# A store that is missing, unsafe, cut short, full or shared.
take use.cu def.cu main.cpp
store=$XDG_CACHE_HOME/nvcc-shim
link() { shim use.o def.o main.o -o "${1:-app}"; }

works env -u HOME -u XDG_CACHE_HOME "$SHIM" use.cu def.cu main.cpp -o homeless
runs_right homeless
NVCC_SHIM_DIR=/proc/unwritable works shim -c def.cu
never_says nvcc-shim
works shim -c use.cu def.cu main.cpp
check test "$(stat -c %a "$store")" = 700

for n in 1 2 3 4 5 6; do link shared-$n >log-$n 2>&1 & done
for n in 1 2 3 4 5 6; do wait -n || fail "a link failed: $(cat log-*)"; done
runs_right shared-6

truncate -s 100 "$store"/v1/products/* "$store"/v1/facts/*
works link
runs_right app

chmod o+w "$store"
exits 255 link unsafe
says 'other users can write'
chmod o-w "$store"

# Twins go before recipes.
rm "$store"/v1/products/*
NVCC_SHIM_MAX_SIZE=$(($(cat "$store"/v1/recipes/*/* | wc -c) + 2000)) works link
check test "$(find "$store"/v1/products -size +4k | wc -l)" -le 1
works link

sed -i '1s/^nvcc-shim 1 /nvcc-shim 9 /' "$store"/v1/recipes/*/*
exits 255 link unknown
says def.o 'build it again'

# A store that takes no more writes, as on a full disk, does not fail a compile.
rm -r "$store"/v1/recipes
touch "$store"/v1/recipes
works shim -c def.cu
never_says nvcc-shim

eval "$(shim env)"
works shim clean
check test -z "$(ls -A "$store/v1")"
works nvcc --version
