# shellcheck shell=bash
# A command that the shim splits writes the dependency and kept files that nvcc writes for the whole.
take use.cu def.cu main.cpp

dependency_files() { (cd "$1" && find . -name '*.d' | sort | xargs tail -v -n +1); }

# Builds in two copies of the directory: by hand with -rdc=true, and through the shim without.
same_dependency_files() {
  rm -rf stock ours
  mkdir -p stock/out ours/out
  cp ./*.h ./*.cu main.cpp stock
  cp ./*.h ./*.cu main.cpp ours
  (cd stock && works nvcc -rdc=true "$@")
  (cd ours && works shim "$@")
  says 'repair: '
  check test -n "$(find stock -name '*.d')"
  check diff <(dependency_files stock) <(dependency_files ours)
}

same_dependency_files -MMD -MF app.d main.cpp def.cu use.cu -o app
same_dependency_files -MMD -MP main.cpp def.cu use.cu -o out/app.x
same_dependency_files -MMD -odir out main.cpp def.cu use.cu
same_dependency_files -MMD -MT target -odir out -lib def.cu use.cu -o out/parts.a

mkdir kept
works shim --keep --keep-dir kept main.cpp def.cu use.cu -o app
check test -s kept/use.ptx -a -s kept/def.ptx -a -s kept/def.o
runs_right app
