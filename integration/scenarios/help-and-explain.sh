# shellcheck shell=bash
# The help is the docs' source, and a real log gets the answer that the live build gets.
take use.cu
works shim help
check test "$(wc -l <"$LOG")" -le 24 -a "$(wc -L <"$LOG")" -le 80
works shim help rdc
says Trigger Action Fix
exits 2 shim help rcd
says "did you mean 'rdc'"
check diff "$INTEGRATION/../docs/policies.md" <(shim help policies)

nvcc -c use.cu 2>build.log || true
works env PATH=/nonexistent CUDA_HOME= "$SHIM" explain build.log
says 'another file' 'scaled\(int\)' -rdc=true
exits 1 shim explain <<<'all went well'
says 'Nothing'

yes '[ 12%] Building CUDA object CMakeFiles/app.dir/src/some/file.cu.o' | head -c 100000000 >huge.log || true
cat build.log >>huge.log
(ulimit -v 100000 && works timeout 60 "$SHIM" explain huge.log)
says 'CUDA_SEPARABLE_COMPILATION'
rm huge.log
