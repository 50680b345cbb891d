# shellcheck shell=bash
# A name gets the header that it once got by accident.
take
cat >kernel.cu <<'END'
#include <thrust/device_vector.h>
#include "check.h"
using namespace std;
int count_words();
int main() {
  thrust::device_vector<int> values(4);
  thrust::sequence(thrust::device, values.begin(), values.end());
  map<int, int> seen = {{*thrust::max_element(values.begin(), values.end()), 1}};
  std::this_thread::yield();
  WANT(seen.count(3) == 1 && FLT_MAX > 1 && count_words() == 2);
  puts("OK");
}
END
cat >words.cpp <<'END'
#include <iosfwd>
struct Count {
  uint32_t words;
  std::vector<int> lengths;
};
int count_words() {
  std::istringstream text("two words");
  Count count{};
  for (std::string word; text >> word;) ++count.words;
  return count.words;
}
END
works shim run -- sh -c 'nvcc -c kernel.cu && g++ -c words.cpp && nvcc kernel.o words.o -o app'
says '<thrust/extrema.h>' '<thrust/execution_policy.h>' '<sstream>'
runs_right app
! command -v clang++ >/dev/null || works shim run -- clang++ -c words.cpp -o by_clang.o

# A variable that nothing declares is the user's own error.
printf 'using namespace std;\nint size() { return count + time; }\n' >typo.cu
fails shim -c typo.cu
never_says '^nvcc-shim:'

# It would be wrong if the header came before a macro that configures it.
printf '%s\n' '#define _GLIBCXX_USE_CXX11_ABI 0' '#include <cstdio>' \
  'int main() { std::puts(sizeof(std::vector<int>) && sizeof(std::list<int>) == 2 * sizeof(void*) ? "OK" : "wrong"); }' >abi.cpp
works shim run -- g++ abi.cpp -o abi
runs_right_here ./abi
echo '#define NDEBUG' >config.h
printf '#include "config.h"\nint main() { assert(false); }\n' >checked.cpp
fails shim run -- g++ -c checked.cpp
says 'the project defines NDEBUG' missing-includes=guess
printf '%s\n' '#undef NDEBUG' '#include <stdio.h>' 'int main() { int n = 0; assert(++n); puts(n ? "OK" : "wrong"); }' >always.cu
works shim -DNDEBUG always.cu -o always
runs_right_here ./always

# Another header of the same name is no reason to hold back.
printf '#include <sys/time.h>\nlong now() { return time(0); }\n' >now.cpp
works shim run -- g++ -c now.cpp

# Nor is the header itself, where it comes too late or in another source.
printf '#include <algorithm>\ninline void refuse() { throw std::runtime_error("no"); }\n' >early.h
printf '#include "early.h"\n#include <stdexcept>\n' >late.cpp
works shim run -- g++ -c late.cpp
says '<stdexcept>'
printf 'double largest() { return DBL_MAX; }\n#include <float.h>\n' >late.cu
works shim -c late.cu
echo '#include <float.h>' >with.cu
echo 'double largest() { return DBL_MAX; }' >without.cu
works shim -c with.cu without.cu
cp with.cu with.cpp
cp without.cu without.cpp
works shim run -- g++ -c with.cpp without.cpp
echo 'int main() { return 0; }' >main.cpp
works shim run -- g++ with.cpp without.cpp main.cpp -o by_gxx
works shim with.cu without.cu main.cpp -o by_nvcc
works shim run -- g++ -x c++ with.cpp without.cpp main.cpp -o by_language
works shim run -- g++ --coverage with.cpp without.cpp main.cpp -o covered
check test "$(grep -ca 'nvcc-shim\..*\.gcda' covered)" = 0

# It would be wrong if the library's function took the place of the source's own.
for own in 'static void log(int) {}' 'void log(int);'; do
  printf '%s\n' 'template <class T> void report(T value) { log(value); }' "$own" '#include <math.h>' \
    'int main() { report(3); }' >own.cpp
  fails shim run -- g++ -c own.cpp
  never_says 'repair:'
done

# Or if this file alone saw another size, while a macro that it asked for is no such change.
printf '%s\n' '#ifndef PATH_MAX' '#define PATH_MAX 260' '#endif' 'struct Config { char path[PATH_MAX]; int most; };' \
  'void reset(Config* config) { config->most = INT_MAX; }' >fallback.cpp
fails shim run -- g++ -c fallback.cpp
says 'changes the definition of Config' missing-includes=guess
echo 'struct Byte { bool bits[CHAR_BIT]; int most = INT_MAX; }; Byte byte;' >asked.cpp
works shim run -- g++ -c asked.cpp
works shim -x cu -c asked.cpp

# Or if a definition came out of its comment.
printf '%s\r\n' '/* for a release:' '#define NDEBUG' '*/' '#include <stdio.h>' \
  'int main() { int n = 0; assert(++n); puts(n ? "OK" : "wrong"); }' >commented.cpp
works shim run -- g++ commented.cpp -o commented
runs_right_here ./commented

# Or if one source's definition reached another.
printf '%s\n' '#define NDEBUG' 'void unchecked() { assert(false); }' >unchecked.cpp
fails shim run -- g++ unchecked.cpp commented.cpp -o both
says 'the project defines NDEBUG'
works shim unchecked.cpp commented.cpp -o both
runs_right_here ./both
