# shellcheck shell=bash
# The shim as ptxas: through a link, in a mirror, and under run.
take hello.cu use.cu
nvcc -w -arch="$(nvcc --list-gpu-arch | sort -V | head -n 1)" -ptx hello.cu use.cu
ln -s "$SHIM" ptxas
works shim toolkit mirror
fails "$TOOLKIT/bin/ptxas" -arch=sm_20 -m32 hello.ptx -o hello.cubin
for ptxas in "env NVCC_SHIM_NVCC=$NVCC ./ptxas" mirror/bin/ptxas "$SHIM run -- $TOOLKIT/bin/ptxas"; do
  rm -f hello.cubin
  # shellcheck disable=SC2086
  works $ptxas --gpu-name sm_20 -m32 hello.ptx -o hello.cubin
  says 'does not offer sm_20' '32-bit'
  check test -s hello.cubin
done
check test "$(mirror/bin/ptxas --version)" = "$("$TOOLKIT/bin/ptxas" --version)"
exits 255 mirror/bin/ptxas -arch=sm_90 use.ptx -o use.cubin
says 'Unresolved extern' 'scaled\(int\)'
