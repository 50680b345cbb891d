# shellcheck shell=bash
# Every spelling and phase, and what the result can run on.
take hello.cu
code_is() {
  works shim doctor "$1"
  says "^device code: +$2\$"
}
export NVCC_SHIM_TARGET=portable
oldest=$("$NVCC" --list-gpu-code | sed s/sm_// | sort -n | head -n 1)
newest=$("$NVCC" --list-gpu-code | sed s/sm_// | sort -n | tail -n 1)

fails nvcc -arch=sm_35 -c hello.cu
works shim -arch sm_35 hello.cu -o app
says 'Kepler \(last served by CUDA 11.8\)'
never_says lockstep
code_is app "sm_$oldest compute_$oldest"
runs_right app

works shim -gencode arch=compute_30,code=sm_30 -gencode 'arch=compute_35,code=[sm_35,sm_90]' -gencode arch=compute_90,code=sm_90 -c hello.cu
code_is hello.o "sm_$oldest sm_90 compute_$oldest"
works shim -gencode arch=compute_90,code=sm_90 -gencode arch=compute_990,code=sm_990 -c hello.cu
code_is hello.o "(sm_90 )?sm_$newest compute_$newest"
says 'and newer GPUs through PTX'

# The stub that nvcc links in has no code worth the name, and says nothing of where a program runs.
works nvcc -gencode arch=compute_80,code=compute_80 hello.cu -o ptx-only
works shim doctor ptx-only
says '^runs on: +sm_80 .*sm_90 .*and newer GPUs through PTX'
works nvcc -gencode arch=compute_86,code=sm_86 hello.cu -o desktop
works shim doctor desktop
says '^runs on: +sm_86 sm_89; no newer'

NVCC_SHIM_TARGET=80,sm_90 works shim --gpu-architecture=compute_20 --gpu-code=sm_21 -c hello.cu
code_is hello.o 'sm_80 sm_90 compute_90'
NVCC_SHIM_TARGET=auto works shim -arch=sm_990 hello.cu -o auto
runs_right auto
NVCC_SHIM_TARGET=native works shim -arch=sm_20 hello.cu -o native
runs_right native

for phase in -E -M -ptx -cubin -fatbin '-dc -dlto'; do
  rm -f output
  # shellcheck disable=SC2086
  works shim -arch=sm_30 $phase hello.cu -o output
  check test -s output
done
works shim -arch=sm_30 --dryrun -c hello.cu
exits 1 shim -arch=pascal -c hello.cu
says 'nvcc fatal'

if ((CUDA_MAJOR >= 13)); then
  works nvcc -arch=sm_100a -cubin hello.cu
  works shim doctor hello.cubin
  says '^runs on: +sm_100;'
fi
