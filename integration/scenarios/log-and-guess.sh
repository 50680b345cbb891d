# shellcheck shell=bash
# The log of a parallel build has one whole entry for each command, and mode guess makes the repairs that guess.
take
mkdir sub
for n in 1 2 3 4 5 6; do echo "__global__ void kernel$n() {}" >"sub/part$n.cu"; done
# shellcheck disable=SC2016
printf 'all: $(patsubst %%.cu,%%.o,$(wildcard *.cu))\n%%.o: %%.cu\n\tnvcc -arch=sm_20 -c $<\n' >sub/Makefile
NVCC_SHIM_LOG=shim.log works shim run -- make -j6 -C sub
for n in 1 2 3 4 5 6; do
  awk -v RS= "/request: [^\\n]*part$n/" shim.log >"$LOG"
  says_once '^\[.*\] process [0-9]+ in .*/sub$'
  says_once 'result: status 0'
  says "run: .*nvcc -arch=sm_20 -c part$n.cu" '\| nvcc fatal' 'arch: found unsupported-architecture' \
    'arch: repair: build with' 'rdc: declined: ' "run: .*nvcc .*-gencode.* part$n.cu"
  never_says "part[^$n].cu"
done

# A log changes nothing else, and one that cannot be written does not fail the build.
NVCC_SHIM_LOG=$WORK/same.log same_as_nvcc -c sub/part1.cu
NVCC_SHIM_LOG=missing/shim.log works shim -c sub/part1.cu
says 'cannot write the log missing/shim.log'
echo 'log = project.log' >sub/.nvcc-shim.conf
(cd sub && works shim -c part1.cu)
says "'log' is ignored"
check test ! -e sub/project.log

echo '__global__ void vote(int* out) { *out = __shfl((int)threadIdx.x, 7); }' >vote.cu
# An object with LTO code cannot be kept in lockstep.
NVCC_SHIM_LOG=vote.log fails shim -arch=sm_75 -dlto -dc vote.cu
check grep -q 'warp-sync: declined: mode fix does not allow it' vote.log
for modes in all=guess all=fix warp-sync=guess; do
  NVCC_SHIM_POLICIES=$modes works shim -arch=sm_75 -dlto -dc vote.cu
  says __activemask
done
