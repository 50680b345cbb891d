# shellcheck shell=bash
# A signal ends everything that the shim started, and leaves nothing that make would take for done.
take use.cu def.cu main.cpp launch.cu
mkdir slow
# A host compiler that hangs at the step whose arguments hold the text in ./stall.
cat >slow/g++ <<EOF
#!/bin/sh
if [ -e "$PWD/stall" ]; then
  case "\$*" in *"\$(cat "$PWD/stall")"*) echo \$\$ >"$PWD/pid"; exec sleep 60 ;; esac
fi
exec g++ "\$@"
EOF
chmod +x slow/g++
is_gone() { [[ ! -e /proc/$1 ]] || grep -qs '^State:.Z' "/proc/$1/status"; }
is_tidy() { is_gone "$(cat pid)" && [[ -z $(ls -A "$TMPDIR") ]]; }
soon() {
  for _ in {1..200}; do
    if "$@"; then return; fi
    sleep 0.05
  done
  fail "still untrue: $*"
}

# stall_at TEXT ARGUMENT... starts the shim in a process group of its own, and waits for that step.
stall_at() {
  rm -f pid
  echo "$1" >stall
  setsid env --default-signal=INT "$SHIM" "${@:2}" >"$LOG" 2>&1 &
  until [[ -s pid ]]; do
    ! is_gone $! || fail "it ended early"
    sleep 0.05
  done
  rm stall
}

# send SIGNAL [-], where - means the whole group.
send() {
  local status=0
  kill -"$1" -- "${2:-}$!"
  wait $! || status=$?
  check test $status = $((128 + $(kill -l "$1")))
}

works shim -ccbin "$PWD/slow/g++" -c def.cu main.cpp
stall_at cudafe1.cpp -ccbin slow/g++ -c use.cu
send INT
check is_tidy
stall_at cudafe1.cpp run -- sh -c 'nvcc -ccbin slow/g++ -c use.cu; sleep 60'
send TERM
check is_tidy
stall_at cudafe1.cpp -ccbin slow/g++ -c use.cu
send KILL
soon is_tidy
check test ! -e use.o
works shim -c use.cu

# In the first attempt of a one-step build, whose program may turn out wrong.
stall_at --start-group -ccbin slow/g++ main.cpp -o app
send KILL
soon is_tidy

# While standard input is copied.
mkfifo endless
exec {pipe}<>endless
"$SHIM" -x cu -c - -o piped.o <&"$pipe" &
soon compgen -G "$TMPDIR/*/*stdin"
send TERM
check is_tidy

# While a twin is built.
cksum ./*.o >before
stall_at cudafe1.cpp use.o def.o main.o -o app
send TERM
check is_tidy
stall_at cudafe1.cpp use.o def.o main.o -o app
send KILL -
check test ! -e app
check diff before <(cksum ./*.o)
works shim use.o def.o main.o -o app
runs_right app

# While an object is sealed.
stall_at link.stub -ccbin slow/g++ -c launch.cu
send KILL -
check test ! -e launch.o

# While nobody reads the shim's output.
"$SHIM" -E def.cu >&"$pipe" &
read -r -u "$pipe"
kill -TERM $!
soon is_gone $!
