# shellcheck shell=bash
# The samples' helpers and the SDK's: a copy on the machine, or else the shim's own.
take
export HOME=$PWD/home
mkdir -p home deep/er/still/work
cp check.h deep/er/still/work
cd deep/er/still/work || exit
echo '#include "../../common/inc/helper_timer.h"' >by_path.cu
works shim -c by_path.cu
if grep -q 'use the copy' "$LOG"; then skip "this machine has a copy of the samples"; fi

cat >host.cpp <<'END'
#include <helper_functions.h>
#include <helper_math.h>
#include <cutil.h>
#include "check.h"
float4 operator-(float, float4 own) { return own; }
int main() {
  const char* argv[] = {"app", "--Size=12", "-scale=0.5", "-name=x", "-quietly"};
  char* name;
  int size = 0, missing = 7;
  WANT(getCmdLineArgumentInt(5, argv, "size") == 12 && getCmdLineArgumentFloat(5, argv, "scale") == 0.5f);
  WANT(getCmdLineArgumentString(5, argv, "name", &name) && *name == 'x' && !checkCmdLineFlag(5, argv, "quiet"));
  WANT(cutGetCmdLineArgumenti(5, argv, "size", &size) && !cutGetCmdLineArgumenti(5, argv, "s", &missing));
  WANT(size == 12 && missing == 7);

  float3 v = make_float3(make_int3(3, 0, 4));
  WANT(length(v) == 5 && (10 - v).z == 6 && (12 / make_float2(4)).y == 3 && (-v).x == -3);
  WANT(cross(make_float3(1, 0, 0), make_float3(0, 1, 0)).z == 1 && reflect(v, make_float3(0, 0, 1)).z == -4);
  WANT(clamp(make_uint2(9, 1), 2u, 5u).x == 5 && lerp(v, v * 3, 0.5f).x == 6 && make_float4(v).w == 0);

  float pixels[] = {0, 1}, *loaded = 0, off[] = {0, 1.5f};
  unsigned width, height;
  WANT(sdkSavePGM("two.pgm", pixels, 2, 1) && sdkLoadPGM(sdkFindFilePath("two.pgm", 0), &loaded, &width, &height));
  WANT(width == 2 && compareData(pixels, loaded, 2, 0.0f, 0.0f) && !compareData(pixels, off, 2, 0.1f, 0.5f));
  WANT(sdkCompareL2fe(pixels, off, 2, 0.6f) && !sdkCompareL2fe(pixels, off, 2, 0.4f));

  float* numbers = 0;
  std::ofstream("numbers.txt") << "1 nan 3";
  WANT(sdkReadFile("numbers.txt", &numbers, &width, false) && width == 3 && numbers[2] == 3);

  StopWatchInterface* timer;
  sdkCreateTimer(&timer);
  sdkStartTimer(&timer);
  usleep(20000);
  sdkStopTimer(&timer);
  WANT(sdkGetTimerValue(&timer) >= 20 && sdkGetAverageTimerValue(&timer) == sdkGetTimerValue(&timer));
  puts("OK");
}
END
works shim host.cpp -o host
says "supply the shim's own"
runs_right_here ./host
# A linker would merge a class of that name with the samples' own, in a library that has them.
check test "$(nm host | grep -c StopWatchLinux)" = 0

cat >sample.cu <<'END'
#include <helper_cuda.h>
#include <cutil_inline.h>
#include "helper_math.h"
#include "check.h"
__global__ void kernel(int* out) { *out = OWN; }
int main(int argc, char** argv) {
  unsigned timer = 0;
  WANT(findCudaDevice(argc, (const char**)argv) == cutGetMaxGflopsDeviceId() && checkCudaCapabilities(2, 0));
  cutilCheckError(cutCreateTimer(&timer));
  CUT_SAFE_CALL(cutStartTimer(timer))
  int* out = dev_ints(1);
  kernel<<<1, 1>>>(out);
  getLastCudaError("kernel");
  checkCudaErrors(cudaDeviceSynchronize());
  WANT(dev_at(out, 0) == 42 && cutGetTimerValue(timer) > 0);
  puts("OK");
}
END
# It would be wrong if a supplied header hid one of the project's.
mkdir own
echo '#define OWN 42' >own/helper_math.h
works shim -Iown sample.cu -lcutil_x86_64 -o sample
says 'repair: drop -lcutil_x86_64'
runs_right sample

echo 'extern "C" int cutCreateTimer(unsigned*); int start(unsigned* timer) { return cutCreateTimer(timer); }' >prebuilt.cu
fails shim -shared -Xcompiler -fPIC prebuilt.cu -lcutil -o libprebuilt.so
says 'uses cutCreateTimer'

printf '#include <helper_functions.h>\nbool same() { return sdkComparePPM("a", "b", 1, 1, false); }\n' >lacks.cu
fails shim -c lacks.cu
says 'lacks sdkComparePPM' cuda-samples

mkdir -p "$HOME/cuda-samples/Common"
echo '#define FROM_COPY 1' >"$HOME/cuda-samples/Common/helper_cuda.h"
printf '#include <helper_cuda.h>\nint from_copy = FROM_COPY;\n' >copy.cu
works shim -c copy.cu
says "use the copy in $HOME/cuda-samples/Common"
