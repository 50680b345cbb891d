# shellcheck shell=bash
# A signal ends everything that the shim started, and leaves nothing that make would take for done.
take use.cu def.cu main.cpp
mkdir slow
cat >slow/g++ <<EOF
#!/bin/sh
case "\$*" in *cudafe1.cpp*) if [ -e "$PWD/stall" ]; then echo \$\$ >"$PWD/pid"; exec sleep 60; fi ;; esac
exec g++ "\$@"
EOF
chmod +x slow/g++
is_running() { [[ -e /proc/$1 ]] && ! grep -q '^State:.Z' "/proc/$1/status"; }

interrupt() {
  local signal=$1 status=0
  rm -f pid
  touch stall
  env --default-signal=INT "$SHIM" "${@:2}" >"$LOG" 2>&1 &
  local shim_pid=$!
  until [[ -s pid ]]; do
    is_running $shim_pid || fail "it ended early"
    sleep 0.05
  done
  kill -"$signal" $shim_pid
  wait $shim_pid || status=$?
  rm stall
  check test $status = $((128 + $(kill -l "$signal")))
  if [[ $signal == KILL ]]; then
    kill "$(cat pid)"
    return
  fi
  ! is_running "$(cat pid)" || fail "a child outlived SIG$signal"
  check test -z "$(ls -A "$TMPDIR")"
}

works shim -ccbin "$PWD/slow/g++" -c def.cu main.cpp
interrupt INT -ccbin slow/g++ -c use.cu
interrupt TERM run -- sh -c 'nvcc -ccbin slow/g++ -c use.cu; sleep 60'
check test ! -e use.o
works shim -c use.cu

cksum ./*.o >before
for signal in TERM KILL; do
  interrupt $signal use.o def.o main.o -o app
  check test ! -e app
done
check diff before <(cksum ./*.o)
works shim use.o def.o main.o -o app
runs_right app
