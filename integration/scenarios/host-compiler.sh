# shellcheck shell=bash
# A default compiler that nvcc refuses or cannot use. Scripts stand for it, so that any machine can run this.
take hello.cu
real_gxx=$(command -v g++)
mkdir future
printf '#!/bin/sh\nexec %s -U__GNUC__ -D__GNUC__=99 "$@"\n' "$real_gxx" >future/g++
chmod +x future/g++

fails nvcc -ccbin future/g++ -c hello.cu
works shim -ccbin future/g++ hello.cu -o named
says 'gcc 99.* is newer than CUDA' 'repair: compile CUDA files with /' 'fix: .*-ccbin /'
never_says allow-unsupported
runs_right named

# The link keeps the build's own compiler, and so its libstdc++.
NVCC_SHIM_LOG=$PWD/trace works shim -ccbin future/g++ hello.cu -o named
check grep -qE 'run: .*-ccbin future/g\+\+ .*-o named' trace

# It would be wrong where the compiler's version picks a type that other files share.
cat >shared.cu <<'END'
struct Sample {
#if __GNUC__ >= 99
  long value;
#else
  int value;
#endif
};
long value_of(const Sample& sample) { return sample.value; }
END
fails shim -ccbin future/g++ -c shared.cu
says 'changes the definition of Sample' 'host-compiler=guess'
NVCC_SHIM_POLICIES=host-compiler=guess works shim -ccbin future/g++ -c shared.cu

# And where the compiler builds for another machine. With none to take its place there is one search, and one message.
mkdir cross
cat >cross/g++ <<END
#!/bin/sh
case " \$* " in *" -dumpmachine "*) echo riscv64-linux-gnu && exit ;; esac
exec $real_gxx -U__GNUC__ -D__GNUC__=99 "\$@"
END
chmod +x cross/g++
printf 'all: a.o b.o c.o\n%%.o:\n\tnvcc -ccbin cross/g++ -c hello.cu -o $@\n' >Makefile
fails shim run -- make -k
says_once 'no other installed compiler can take its place'
says 'fix: install g\+\+ [0-9]+'
check test ! -e a.o
NVCC_SHIM_LOG=$PWD/again fails shim -ccbin cross/g++ -c hello.cu
check test "$(grep -c 'run: .* -c ' again)" = 1

# A gcc that came without its C++ front end.
mkdir c-only
cat >c-only/gcc <<END
#!/bin/sh
case " \$* " in *" c++ "*) echo "gcc: fatal error: cannot execute 'cc1plus': execvp: No such file or directory" >&2 && exit 1 ;; esac
exec $(command -v gcc) "\$@"
END
chmod +x c-only/gcc
PATH=$PWD/c-only:$PATH works shim hello.cu -o without-cxx
says 'c-only/gcc cannot compile C\+\+'
runs_right without-cxx
