#!/bin/sh
# Supplied by nvcc-shim: runs nvcc's device compiler so that it writes PTX for a GPU from before Volta. ptxas keeps the
# threads of a warp in lockstep for such PTX, whichever GPU it then compiles it for.
# Usage: nvcc_shim_lockstep.sh OLDEST TARGET CICC ARGUMENTS...     OLDEST is the oldest architecture that cicc takes.
set -eu
oldest=$1 target=$2
shift 2

previous='' ptx=''
for argument; do
  shift
  case $previous in
    -arch) argument=compute_$oldest ;;
    -o) ptx=$argument ;;
  esac
  previous=$argument
  set -- "$@" "$argument"
done

"$@"
sed -i "s/^\.target sm_[0-9]*/.target sm_$target/" -- "$ptx"
