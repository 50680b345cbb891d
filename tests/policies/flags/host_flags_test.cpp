#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(host_flags_test)

const char* const kUnknown = "nvcc fatal   : Unknown option '-fmadd=false'";

BOOST_AUTO_TEST_CASE(flags_reach_the_host_tools_whole) {
  Bench bench("host-flags");
  BOOST_TEST(bench.repaired("-fsanitize=address,undefined -Os --param a=1", kUnknown) ==
             "-Xcompiler -fsanitize=address\\,undefined -Xcompiler -Os -Xcompiler --param a=1");
  BOOST_TEST(bench.repaired("-Wl,-rpath,$ORIGIN/x libz.so.1", kUnknown) ==
             "-Xlinker -rpath -Xlinker $ORIGIN/x -Xlinker libz.so.1");
  BOOST_TEST(bench.repaired("-la -Wl,-Bstatic -lb -Wl,-Bdynamic", kUnknown) ==
             "-Xlinker -la -Xlinker -Bstatic -Xlinker -lb -Xlinker -Bdynamic");
  BOOST_TEST(bench.repaired("-Werror -c a.cu", kUnknown) == "-Xcompiler -Werror -c a.cu");
  BOOST_TEST(bench.repaired("-z now -Xptxas -v,-abi=no -Werror", kUnknown) ==
             "-Xcompiler -z now -Xptxas -v -Xcompiler -Werror");
  BOOST_TEST(bench.repaired("-G0 --host-compilation C++ a.cu", kUnknown) == "-G a.cu");
}

BOOST_AUTO_TEST_CASE(an_operand_goes_with_its_option_and_not_with_an_equal_argument) {
  BOOST_TEST(Bench("host-flags").repaired("-O2 -O3 -Xopencc -O2 a.cu", kUnknown) == "-O2 -O3 a.cu");
}

BOOST_AUTO_TEST_CASE(a_typo_stays_an_error) {
  const Findings findings = Bench("host-flags").recover("-fmadd=false a.cu", kUnknown);
  BOOST_TEST(!findings.at(0).repair);
  BOOST_TEST(findings.at(0).fix == "did you mean -fmad?");
}

BOOST_AUTO_TEST_CASE(so_does_a_mistyped_kind_of_warning) {
  const Findings findings =
      Bench("host-flags")
          .recover("-Werror all-warning a.cu", "nvcc fatal : Value 'all-warning' is not defined for option 'Werror'");
  BOOST_TEST(!findings.at(0).repair);
  BOOST_TEST(findings.at(0).fix == "did you mean -Werror all-warnings?");
}

BOOST_AUTO_TEST_CASE(a_layout_flag_reaches_both_sides_or_neither) {
  Bench bench("host-flags");
  BOOST_TEST(bench.recover("-fPIC -fshort-enums a.cu", kUnknown).at(0).cause->id == "host-only-layout-flag");
  BOOST_TEST(bench.repaired("-fshort-enums -c a.c", kUnknown) == "-Xcompiler -fshort-enums -c a.c");
  BOOST_TEST(contains(bench.repaired("-funsigned-char a.cu", kUnknown), "-Xcicc --unsigned_chars"));
  BOOST_TEST(!contains(bench.repaired("-funsigned-char -fsigned-char a.cu", kUnknown), "-Xcicc"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
