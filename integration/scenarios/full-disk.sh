# shellcheck shell=bash
# The store, or the folder of the outputs, runs out of space.
unshare -rm mount -t tmpfs none "$PWD" 2>/dev/null || skip "this user cannot mount a small file system"
take use.cu def.cu main.cpp
mkdir small

# Runs shell text with ./small on a file system of 64 KiB that is full.
on_full_disk() {
  unshare -rm sh -c "mount -t tmpfs -o size=64k,mode=700 none small && { cat /dev/zero >small/ballast 2>/dev/null; $1; }"
}

# shellcheck disable=SC2016
works on_full_disk 'NVCC_SHIM_DIR=$PWD/small "$SHIM" use.cu def.cu main.cpp -o app'
runs_right app

# shellcheck disable=SC2016
fails on_full_disk 'export NVCC_SHIM_DIR=$PWD/small; "$SHIM" -c use.cu def.cu main.cpp && "$SHIM" use.o def.o main.o -o lost'
says 'def.o must be compiled again'
check test ! -e lost

# shellcheck disable=SC2016
works on_full_disk '! "$SHIM" -c use.cu -o small/use.o && test ! -e small/use.o'
# shellcheck disable=SC2016
fails on_full_disk '"$SHIM" -E def.cu >small/def.ii'
says 'No space left'
# shellcheck disable=SC2016
fails on_full_disk '"$SHIM" report --json >small/report'
check test -z "$(ls -A "$TMPDIR")"
