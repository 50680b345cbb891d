# shellcheck shell=bash
# A source that a later C++ standard broke is told which standard it needs, and gets it only as a guess.
take
guess() { NVCC_SHIM_POLICIES=dialect=guess shim "$@"; }

cat >old.cu <<'END'
#include <sstream>
#include <string>
#define SAY(word) printf(""word"\n")
#include "check.h"
__global__ void answer(int* out) { *out = 42; }
int main() {
  int* out = dev_ints(1);
  answer<<<1, 1>>>(out);
  const std::string text = static_cast<std::ostringstream*>(&(std::ostringstream() << dev_at(out, 0)))->str();
  WANT(text == "42" && linux);
  SAY("OK");
}
END
fails shim -c old.cu
says 'compiles as C\+\+03' 'dialect=guess' 'or compile with -std=c\+\+03 '
works guess -c old.cu
works shim old.o -o old
runs_right old

# Each idiom in the words of each compiler, after the newest standard that has it.
idioms=(
  '14 int data[1]; bool works() { return data[0] == 0; }'
  '14 bool works() throw(int) { return true; }'
  '14 bool works() { bool flag = false; flag++; return flag; }'
  '03 bool works() { istringstream in("a"); string line; return getline(in, line); }'
  '03 bool works() { istringstream in("a"); return in != NULL; }'
  '03 bool works() { ostringstream out, other; return (out << other).good(); }'
  '03 bool works() { ifstream in("/dev/null"); return in; }'
  '03 bool works() { int one = 1; return make_pair<int, int>(one, one).first == 1; }'
  '03 signed char bytes[] = {200}; bool works() { return bytes[0] == -56; }'
  '03 struct Half { static const double value = 0.5; }; bool works() { return Half::value < 1; }'
)
compilers=(g++)
! command -v clang++ >/dev/null || compilers+=(clang++)
for idiom in "${idioms[@]}"; do
  printf '%s\n' '#include <cstdio>' '#include <'{fstream,sstream,utility}'>' 'using namespace std;' "${idiom#* }" \
    'int main() { puts(works() ? "OK" : "WRONG"); }' >idiom.cpp
  works guess -x cu idiom.cpp -o idiom
  says "compiles as C\+\+${idiom%% *}"
  runs_right_here idiom
  for compiler in "${compilers[@]}"; do
    works guess run -- "$compiler" -c idiom.cpp
    works g++ idiom.o -o idiom
    runs_right_here idiom
  done
done

# Another file of the program would see another Record.
cat >shared_type.cu <<'END'
struct Record {
#if __cplusplus >= 201703L
  long key;
#endif
  int value;
};
int value_of(const Record& record) throw(int) { return record.value; }
END
fails guess -c shared_type.cu
says 'changes the definition of Record' 'every file of the program with -std=c\+\+14'

fails guess shared_type.cu old.cu -o mixed
says 'changes the definition of Record'

# Only the old source gets it, also in the twin that another file's call needs.
cat >callee.cu <<'END'
__device__ int answer() { return 42; }
void raise_it() throw(int);
END
cat >caller.cu <<'END'
__device__ int answer();
__global__ void ask(int* out) { *out = answer(); }
void launch(int* out) throw(int) { ask<<<1, 1>>>(out); }
END
cat >modern.cu <<'END'
#include <optional>
#include "check.h"
void launch(int* out);
int main() {
  const std::optional<int*> out = dev_ints(1);
  launch(*out);
  WANT(dev_at(*out, 0) == 42);
  puts("OK");
}
END
works guess callee.cu caller.cu modern.cu -o stacked
runs_right stacked

# A standard that the build names stays, and so does a mistake.
echo 'void raise_it() throw(int);' >named.cu
fails guess -std=c++17 -c named.cu
says 'compiles as C\+\+14'
never_says 'repair:'
echo 'int* address() { return &1; }' >mistake.cu
fails guess -c mistake.cu
never_says 'nvcc-shim:'
