# shellcheck shell=bash
# Toolkits that offer sm_10 cannot be installed, so a script stands in for one.
mkdir -p old/bin include
cat >old/bin/nvcc <<'EOF'
#!/bin/sh
case $1 in
  --version) echo 'Cuda compilation tools, release 4.2, V0.2.1221' ;;
  --help) echo "Allowed values for this option:  'sm_10','sm_11','sm_12','sm_13','sm_20'." ;;
esac
EOF
chmod +x old/bin/nvcc
printf '#include <real.h>\n__global__ void k(real* x) { *x = 1; }\n' >uses.cu
printf '// double\ntypedef double real;\n' >include/real.h
printf '#include <cuda_runtime.h>\n/* double */ const char* text = "double";\n#if 0\ndouble x;\n#endif\n' >mentions.cu

works shim -arch=sm_12 -Iinclude -ptx uses.cu
says 'include/real.h:2: warning' sm_13 'true double precision'
never_says 'fix: .*sm_13'

export NVCC_SHIM_NVCC=$PWD/old/bin/nvcc
works shim -Iinclude -c uses.cu
says 'include/real.h:2: warning: .*sm_10' 'structs'
never_says 'true double precision'
works shim -arch=sm_13 -Iinclude -c uses.cu
never_says .
works shim -arch=sm_11 -I"$CUDA_HOME/include" -c mentions.cu
never_says .
