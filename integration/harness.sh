# shellcheck shell=bash
# What a scenario can use. It starts in an empty directory, with $SHIM, $NVCC and $TOOLKIT set.

shim() { "$SHIM" "$@"; }

fail() {
  echo "FAILED at line ${BASH_LINENO[-4]:-?}: $*" >&2
  [[ ! -s $LOG ]] || sed 's/^/  | /' "$LOG" | head -n 60 >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

need() {
  for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

need_cuda() { ((CUDA_MAJOR >= $1)) || skip "this concerns CUDA $1 and later"; }

# Copies files from sources/, with the headers that they use.
take() { (cd "$INTEGRATION/sources" && cp ./*.h "$@" "$OLDPWD"); }

# These run a command, and keep what it printed for the checks below.
works() { "$@" >"$LOG" 2>&1 || fail "status $? from: $*"; }
fails() { ! "$@" >"$LOG" 2>&1 || fail "no failure from: $*"; }
exits() {
  local wanted=$1 status=0
  "${@:2}" >"$LOG" 2>&1 || status=$?
  ((status == wanted)) || fail "status $status, not $wanted, from: ${*:2}"
}

says() {
  for pattern; do grep -qE -- "$pattern" "$LOG" || fail "the output lacks: $pattern"; done
}
never_says() {
  for pattern; do ! grep -qE -- "$pattern" "$LOG" || fail "the output has: $pattern"; done
}
says_once() { (($(grep -cE -- "$1" "$LOG") == 1)) || fail "the output should have once: $1"; }
check() { "$@" || fail "untrue: $*"; }

# The shim and stock nvcc must print the same on each stream, and end alike.
same_as_nvcc() {
  local stock=0 ours=0
  nvcc "$@" >"$LOG.1" 2>"$LOG.2" || stock=$?
  "$SHIM" "$@" >"$LOG" 2>"$LOG.3" || ours=$?
  ((stock == ours)) || fail "status $ours, not $stock, from: $*"
  if ! cmp "$LOG.1" "$LOG" || ! diff "$LOG.2" "$LOG.3"; then fail "other output than nvcc's from: $*"; fi
}

has_section() { [[ $(readelf -SW "$1") == *" $2 "* ]]; }
is_relocatable() { has_section "$1" __nv_relfatbin; }
is_whole_program() { has_section "$1" .nv_fatbin && ! is_relocatable "$1"; }

# The program must print OK on a GPU. That is checked in the scenario's run step, so the file must stay.
runs_right() {
  [[ -x $1 ]] || fail "$1 was not built"
  realpath "$1" >>"$WORK/right"
}

# The program, which stock nvcc built without an error, must not print OK there.
runs_wrong() { realpath "$1" >>"$WORK/wrong"; }
