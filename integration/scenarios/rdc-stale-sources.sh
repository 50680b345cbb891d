# shellcheck shell=bash
# A twin is never built from other text than its object was.
take use.cu def.cu main.cpp
mkdir first second older
echo '#define SCALE 1' >older/scale.h
mv scale.h second/
works shim -Ifirst -Isecond -c use.cu def.cu main.cpp
link() { shim use.o def.o main.o -o app; }

cp -p second/scale.h saved.h
sed -i s/6/5/ second/scale.h
touch -r saved.h second/scale.h
exits 255 link
says 'def.o must be compiled again' 'scale.h has changed'
cp saved.h second/scale.h

echo '#define SCALE 1' >first/scale.h
exits 255 link
says 'first/scale.h has appeared'
rm -r first

mv older first
exits 255 link
says 'first/scale.h has appeared'
rm -r first

mv def.cu elsewhere.cu
exits 255 link
says def.o 'moved or deleted'
mv elsewhere.cu def.cu

# A header that only -rdc=true brings in is no change.
echo '#define ONLY_WITH_RDC' >rdc.h
printf '#ifdef __CUDACC_RDC__\n#include "rdc.h"\n#endif\n' >>def.cu
for file in use.cu def.cu; do
  echo "template <class T> __global__ void fill(T* p) { *p = 1; } void ${file%.cu}_fill() { fill<<<1, 1>>>((int*)0); }" >>$file
done
works shim -c use.cu
works shim -Isecond -G -c def.cu
works link
rm def.cu second/scale.h app
works link
runs_right app
