# shellcheck shell=bash
# make -j16 on an empty store, with links that all need one twin.
take use.cu def.cu main.cpp
mkdir counting
printf '#!/bin/sh\necho "$*" >>"%s"\nexec "%s" "$@"\n' "$PWD/calls" "$NVCC" >counting/nvcc
chmod +x counting/nvcc
cat >Makefile <<'EOF'
all: $(addprefix app,1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
app%: main.o use.o def.o
	g++ $^ -o $@
%.o: %.cu
	nvcc -c $<
.SECONDARY:
EOF
PATH=$PWD/counting:$PATH works shim run -- make -j16
says_once 'use.cu: note'
check test "$(grep -c 'def.cu.*-rdc=true' calls)" = 1
for n in {1..16}; do runs_right "app$n"; done
check test -z "$(ls -A "$TMPDIR")"
