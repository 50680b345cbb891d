# shellcheck shell=bash
# A clone builds and installs without a CUDA toolkit in sight, and the result repairs a build.
need git cmake ninja
[[ -e $(dirname "$SHIM")/../CMakeCache.txt ]] || skip "the shim under test is not in a build folder"
git -C "$INTEGRATION" rev-parse HEAD >/dev/null 2>&1 || skip "the sources are not in a git checkout"
outside=$(mktemp -d /tmp/nvcc-shim-clone.XXXXXX)
trap 'rm -rf "$outside"' EXIT
# What a clone would hold if the working tree were committed.
(cd "$INTEGRATION/.." && git ls-files -z --cached --others --exclude-standard |
  tar -c --null --ignore-failed-read -T -) | tar -x -C "$outside"

options=(-DBUILD_TESTING=OFF -DNVCC_SHIM_WERROR="${CI:-OFF}")
! command -v ccache >/dev/null || options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
works env PATH=/usr/bin:/bin CUDA_HOME= cmake -S "$outside" -B "$outside/build" -G Ninja "${options[@]}"
works env CCACHE_BASEDIR="$outside" cmake --build "$outside/build"
works cmake --install "$outside/build" --prefix "$outside/installed"
mv "$outside/installed" 'moved here'
rm -rf "$outside"

take use.cu def.cu main.cpp
fails nvcc use.cu def.cu main.cpp -o app
works 'moved here/bin/nvcc-shim' run -- nvcc use.cu def.cu main.cpp -o app
runs_right app
