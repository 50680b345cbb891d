# shellcheck shell=bash
# plan writes nothing; doctor knows the machine and a file.
take use.cu def.cu main.cpp hello.cu
files=$(ls)
works shim plan -MD -arch=sm_20 use.cu def.cu main.cpp -o app
says '^\$ .*sm_20.*fails' '^\$ .*-rdc=true' '^\$ .* -o app' 'does not offer sm_20'
never_says ' -o [a-z]*\.cu'
works shim plan -c hello.cu
says '^\$ .*nvcc -c hello.cu$' 'no repair'
check test "$files" = "$(ls)"

works shim doctor
says '^ok +toolkit' '^ok +host compiler' '^(ok|absent) +driver' '^(ok|absent) +GPU' '^ok +hooks' '^ok +store'
NVCC_SHIM_NVCC=/bin/false exits 1 shim doctor
says '^FAILED +toolkit'

nvcc -gencode arch=compute_80,code=sm_80 -dc def.cu
works shim doctor def.o
says 'runs on: +sm_80 sm_86 sm_89; no newer' 'still needed, for def.cu'
nvcc -arch=sm_90 -rdc=true hello.cu -o hello
works shim doctor hello
says 'runs on: +sm_90 sm_100 .*newer GPUs through PTX' 'not needed' 'this machine: +(no GPU|sm_.* among)'
for kind in cubin fatbin ptx; do
  nvcc -arch=sm_80 -$kind hello.cu
  works shim doctor hello.$kind
  says 'runs on: +sm_80 sm_86'
done
exits 1 shim doctor hello.cu
