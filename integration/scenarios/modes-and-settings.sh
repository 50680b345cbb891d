# shellcheck shell=bash
# fix, warn, error and off; quiet and disable; and the layers that set them.
take hello.cu
old=(-arch=sm_20 -ptx hello.cu)
NVCC_SHIM_POLICIES=arch=off same_as_nvcc "${old[@]}"
NVCC_SHIM_DISABLE=1 same_as_nvcc "${old[@]}"
NVCC_SHIM_POLICIES=arch=warn exits 1 shim "${old[@]}"
says 'nvcc fatal' 'not repaired, as arch=warn'
NVCC_SHIM_QUIET=1 works shim "${old[@]}"
never_says nvcc-shim

# With `error`, even what nvcc lets through fails.
NVCC_SHIM_POLICIES=machine64=warn works shim -Xcompiler -m32 -ptx hello.cu
NVCC_SHIM_POLICIES=all=error exits 1 shim -Xcompiler -m32 -ptx hello.cu
check test ! -e hello.ptx

mkdir -p "$XDG_CONFIG_HOME/nvcc-shim" deep/inside
printf 'target = sm_80\nlto = off\narch = off\n' >"$XDG_CONFIG_HOME/nvcc-shim/config"
printf '\xef\xbb\xbf[Policies]\r\n ARCH = Fix \r\n' >.nvcc-shim.conf
cd deep/inside || exit
NVCC_SHIM_LTO=1 works shim config
says '^target = sm_80 .*config:1$' '^lto = on .*NVCC_SHIM_LTO$' '^arch = fix .*\.nvcc-shim\.conf:2$' '^rdc = fix .*default$'
works shim -arch=sm_20 -ptx ../../hello.cu
check grep -q 'target sm_80' hello.ptx

printf 'nvcc = /bin/false\nrcd = off\n' >.nvcc-shim.conf
exits 1 shim config
says "conf:1: 'nvcc' is ignored" "conf:2: unknown setting 'rcd'; did you mean 'rdc'"
works shim -E ../../hello.cu -o out.ii
says "did you mean 'rdc'"
