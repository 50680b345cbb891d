# shellcheck shell=bash
# The shim never runs itself in a circle.
mkdir link copy script symlinked
ln -s "$SHIM" link/nvcc
cp "$SHIM" copy/nvcc
printf '#!/bin/sh\nexec "%s" "$@"\n' "$SHIM" >script/nvcc
chmod +x script/nvcc
works timeout 20 env PATH="$PWD/link:$PWD/copy:$PWD/script:$PATH" nvcc --version
says 'Cuda compilation tools'
NVCC_SHIM_NVCC=$PWD/script/nvcc works timeout 20 "$SHIM" --version

printf '#!/bin/sh\nexec "%s" run -- nvcc "$@"\n' "$SHIM" >script/nvcc
works timeout 20 env NVCC_SHIM_DISABLE=1 PATH="$PWD/script:$PATH" nvcc --version

mkdir first second
for tool in g++ ld ptxas; do
  cp "$SHIM" first/$tool
  cp "$SHIM" second/$tool
  works timeout 20 env PATH="$PWD/first:$PWD/second:$PATH" $tool --version
  says Copyright
done

NVCC_SHIM_NVCC=$PWD/link/nvcc exits 1 shim --version
says 'the shim itself'
NVCC_SHIM_NVCC=/no/such/nvcc exits 1 shim --version
says 'no program'

# Called through a link, nvcc itself would not find its headers.
ln -s "$NVCC" symlinked/nvcc
works env PATH="$PWD/symlinked:$PATH" "$SHIM" -E -x cu /dev/null -o out.ii
works env PATH=/usr/bin:/bin CUDA_HOME="$TOOLKIT" "$SHIM" --version

# If the shim breaks, the command still runs.
echo 'int x;' >plain.cu
TMPDIR=/no/such/folder exits 1 shim -c plain.cu
says 'running the command unchanged' 'nvcc fatal'
