# shellcheck shell=bash
# Damaged files, endless option files and floods of output get nvcc's own result, in bounded memory.
take def.cu
nvcc -dc def.cu
ar rcs whole.a def.o
status_of() { "$@" >/dev/null 2>&1 && echo 0 || echo $?; }
for size in 0 10 70 1000 $(($(stat -c %s def.o) - 100)); do
  head -c "$size" def.o >cut.o
  head -c "$size" whole.a >cut.a
  for file in cut.o cut.a; do
    check test "$(status_of shim -dlink $file -o out.o)" = "$(status_of nvcc -dlink $file -o out.o)"
  done
done

echo '-optf loop -optf loop' >loop
same_as_nvcc -optf loop
exits 1 timeout 60 "$SHIM" -optf <(yes -- -DX) -c def.cu
says '64 MiB'
seq -f 'object%g.o' 3000 >>loop
(ulimit -v 200000 && same_as_nvcc -optf loop)
mkfifo fifo
echo -DA >fifo &
exits 1 timeout 20 "$SHIM" -optf fifo,missing -c def.cu
says 'fifo is a pipe'

mkdir fake
cat >fake/nvcc <<'EOF'
#!/bin/sh
case "$*" in
  *flood.cu*) yes 'warning: again' | head -c 1000000000 >&2; exit 3 ;;
  *many*) echo "$#" ;;
esac
EOF
chmod +x fake/nvcc
export NVCC_SHIM_NVCC=$PWD/fake/nvcc
check test "$( (ulimit -v 200000 && shim -c flood.cu 2>&1 || echo "status $?" >status) | wc -c)" = 1000000000
check grep -qx 'status 3' status
seq -f 'object%g.o' 30000 >many
works timeout 20 "$SHIM" -optf many
says '^2$'
