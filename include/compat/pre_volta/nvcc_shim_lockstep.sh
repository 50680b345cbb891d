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

# With fast math cicc uses an instruction for tanh that Pascal lacks. This is 1 - 2 / (exp(2x) + 1), or x itself below
# 1/64, and its error is less than that instruction's.
tanh='{ .reg .f32 size, t; .reg .pred small; abs.f32 size, \2; mul.f32 t, size, 2.885390082; ex2.approx.f32 t, t;'
tanh="$tanh add.f32 t, t, 1.0; rcp.approx.f32 t, t; fma.rn.f32 t, t, -2.0, 1.0;"
tanh="$tanh setp.lt.f32 small, size, 0.015625; selp.f32 t, size, t, small; copysign.f32 \\1, \\2, t; }"
sed -i -E -e "s/^\.target sm_[0-9]*/.target sm_$target/" -e "s/tanh\.approx\.f32([^,]*),([^;]*);/$tanh/" -- "$ptx"

# cicc also makes dot products of ordinary integer code, and sm_60 lacks those.
# spell_out INSTRUCTION BITS FIRST: its first operand has parts of that size, for the second's bytes from bit FIRST on.
spell_out() {
  code='{ .reg .b32 x, y, sum; mov.b32 sum, \6;'
  for part in $(seq 0 $((32 / $2 - 1))); do
    code="$code bfe.\\1 x, \\4, $((part * $2)), $2; bfe.\\2 y, \\5, $(($3 + part * 8)), 8; mad.lo.s32 sum, x, y, sum;"
  done
  sed -i -E "s/$1\.([su]32)\.([su]32)([^,]*),([^,]*),([^,]*),([^;]*);/$code mov.b32 \\3, sum; }/" -- "$ptx"
}

if [ "$target" = 60 ] && grep -q 'dp[24]a\.' -- "$ptx"; then
  spell_out dp2a.lo 16 0
  spell_out dp2a.hi 16 16
  spell_out dp4a 8 0
fi
