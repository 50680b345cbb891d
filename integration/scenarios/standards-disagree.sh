# shellcheck shell=bash
# A standard that only the host compiler is given.
take hello.cu
printf '#include <type_traits>\n#include <vector>\n#include "hello.cu"\n' >app.cu
fails nvcc -Xcompiler -std=c++11 -c app.cu
works shim -Xcompiler -std=c++11 app.cu -o app
says 'the host compiler is given -std=c\+\+11' 'repair: add -std=c\+\+11'
never_says '\[rdc\]'
runs_right app
works shim -std=c++17 -Xcompiler -O2,-std=gnu++11 app.cu -o raised
says 'gnu\+\+17'
runs_right raised

# To raise the host's would be wrong where __cplusplus picks a type.
cat >picks.cu <<'END'
#include <type_traits>
struct Item {
#if __cplusplus >= 201703L
  long id;
#else
  int id;
#endif
};
long id_of(const Item& item) { return item.id; }
END
fails shim -std=c++17 -Xcompiler -std=c++11 -c picks.cu
says 'changes the definition of Item'

echo 'int broken = nothing;' >broken.cu
fails shim -Xcompiler -std=c++17 -c broken.cu
never_says '^nvcc-shim:'
