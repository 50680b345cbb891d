#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(dialect_test)

BOOST_AUTO_TEST_CASE(standards_are_respelled_or_raised) {
  const std::string unknown = "nvcc fatal   : Value 'x' is not defined for option 'std'";
  Bench bench("dialect");
  BOOST_TEST(bench.repaired("-std=gnu++0x a.cu", unknown) == "-std=c++11 -Xcompiler -std=gnu++11 a.cu");
  BOOST_TEST(bench.repaired("-std=gnu++11 -std=c++14 a.cu", unknown) == "-std=c++11 -std=c++14 a.cu");
  BOOST_TEST(bench.repaired("-std=c99 a.c", unknown) == "-Xcompiler -std=c99 a.c");
  BOOST_TEST(!bench.recover("-std=c++26 a.cu", unknown).at(0).repair);
  BOOST_TEST(bench.repaired("-std c++11 a.cu", "x.h:7:6: error: #error libcu++ requires at least C++ 17. Define") ==
             "-std=c++17 a.cu");
  BOOST_TEST(bench.recover("-std c++11 a.cu", "x.h:7:6: warning: Thrust requires at least C++14. C++11 is deprecated")
                 .empty());
}

const char* const kTooOld = "x.h:7:6: error: #error Thrust requires at least C++17. Define";

BOOST_AUTO_TEST_CASE(a_raised_standard_keeps_the_extensions_that_were_on) {
  Bench bench("dialect");
  BOOST_TEST(bench.repaired("-std=c++11 -Xcompiler -std=gnu++11 a.cu", kTooOld) ==
             "-std=c++17 -Xcompiler -std=gnu++17 a.cu");
  BOOST_TEST(bench.repaired("a.cu", kTooOld) == "a.cu -std=c++17 -Xcompiler -std=gnu++17");
  BOOST_TEST(Bench("dialect", Tool::HostCompiler).repaired("-std=gnu++11 -c a.cpp", kTooOld) ==
             "-std=gnu++17 -c a.cpp");
}

BOOST_AUTO_TEST_CASE(it_is_a_guess_if_it_changes_a_type_that_another_command_may_see) {
  Bench bench("dialect");
  bench.facts.preprocessed = "typedef std::string name;";
  bench.facts.preprocessed_with_change = "typedef std::string_view name;";
  BOOST_TEST((bench.recover("-std=c++14 -c a.cu", kTooOld).at(0).repair->confidence == Confidence::Guess));
  BOOST_TEST((bench.recover("-std=c++14 a.cu b.o", kTooOld).at(0).repair->confidence == Confidence::Guess));
  BOOST_TEST((bench.recover("-std=c++14 a.cu b.cu", kTooOld).at(0).repair->confidence == Confidence::Exact));
}

BOOST_AUTO_TEST_CASE(an_earlier_standard_is_a_guess_where_the_build_names_none) {
  const std::string before_11 = "a.cu(7): error: user-defined literal operator not found";
  const std::string before_17 = "a.cu(6): error: \"data\" is ambiguous";
  Bench bench("dialect");
  BOOST_TEST(bench.repaired("-c a.cu", before_11) == "-c a.cu -std=c++03 -Xcompiler -std=gnu++03");
  BOOST_TEST(bench.repaired("-c a.cu", before_17) == "-c a.cu -std=c++14 -Xcompiler -std=gnu++14");
  BOOST_TEST((bench.recover("a.cu", before_17).at(0).repair->confidence == Confidence::Guess));
  BOOST_TEST(!bench.recover("-std=c++17 -c a.cu", before_17).at(0).repair);
  BOOST_TEST(bench.recover("-std=c++20 -c a.cu", before_17).empty());
  BOOST_TEST(bench.recover("-c a.cu", "a.cu(3): error: static assertion failed").empty());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
