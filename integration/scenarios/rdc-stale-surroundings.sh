# shellcheck shell=bash
# Nor is a twin built when something changed that no dependency list names.
take use.cu def.cu main.cpp
works shim -c use.cu main.cpp
refuses() {
  exits 255 shim use.o def.o main.o -o app
  says 'def.o must be compiled again' "$1"
}

printf '#if __has_include("wanted.h") && !__has_include(<unwanted.h>)\n#define SCALE 6\n#endif\n' >scale.h
echo '@inner' >outer
echo '-DA' >inner
printf '#!/bin/sh\nexec g++ "$@"\n' >host-g++
chmod +x host-g++
touch wanted.h
mkdir elsewhere
CPATH=$PWD/elsewhere works shim -I. -ccbin "$PWD/host-g++" -Xcompiler -Wall,@outer -c def.cu

mv wanted.h unwanted.h
refuses 'unwanted.h has appeared'
rm unwanted.h
refuses 'wanted.h has been moved or deleted'
touch wanted.h elsewhere/unwanted.h
refuses 'elsewhere/unwanted.h has appeared'
mv elsewhere/unwanted.h elsewhere/wanted.h # which changes no answer

echo '-DB' >inner
refuses 'inner has changed'
echo '-DA' >inner

cp host-g++ saved
sed -i 's/exec g++/& -DB/' host-g++
refuses 'host-g\+\+ has changed'
mv saved host-g++

works shim use.o def.o main.o -o app
runs_right app
