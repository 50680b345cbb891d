#include "base/diagnostics.h"

#include "base/diagnostic_parser.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(diagnostics_test)

/// The parts of the diagnostic that holds "TEXT", as "tool|place|severity|text".
std::string parts_of(const std::string& line) {
  const Diagnostic diagnostic = parse_diagnostic(line, line.find("TEXT"));
  const Strings severities = {"", "note", "warning", "error"};
  return join({diagnostic.tool, diagnostic.location.text(), severities.at(static_cast<size_t>(diagnostic.severity)),
               diagnostic.text},
              "|");
}

BOOST_AUTO_TEST_CASE(each_tools_form_is_taken_apart) {
  BOOST_TEST(parts_of("a.cu(3): warning #20044-D: TEXT") == "|a.cu:3|warning|TEXT");
  BOOST_TEST(parts_of("a.cpp:3:5: fatal error: TEXT") == "|a.cpp:3|error|TEXT");
  BOOST_TEST(parts_of("x.h:7:6: error: #error TEXT") == "|x.h:7|error|#error TEXT");
  BOOST_TEST(parts_of("x.h:9:1: note: see TEXT") == "|x.h:9|note|see TEXT");
  BOOST_TEST(parts_of("/usr/include/c++/12/tuple:77:52: error: TEXT") == "|/usr/include/c++/12/tuple:77|error|TEXT");
  BOOST_TEST(parts_of("/cuda-13.0/include/cuda/atomic(4): error: TEXT") ==
             "|/cuda-13.0/include/cuda/atomic:4|error|TEXT");
  BOOST_TEST(parts_of("ptxas fatal : TEXT") == "ptxas||error|TEXT");
  BOOST_TEST(parts_of("1>ptxas : fatal error : TEXT") == "ptxas||error|TEXT");
  BOOST_TEST(parts_of("ptxas /tmp/k.ptx, line 92; warning : TEXT") == "ptxas||warning|TEXT");
  BOOST_TEST(parts_of("k.cu.obj : error LNK2019: TEXT") == "|k.cu.obj|error|TEXT");
  BOOST_TEST(parts_of("ld.lld: error: TEXT") == "ld.lld||error|TEXT");
  BOOST_TEST(parts_of("/usr/bin/ld: TEXT") == "ld|||TEXT");
  BOOST_TEST(parts_of("main.c:(.text+0xa): TEXT") == "|main.c||TEXT");
}

BOOST_AUTO_TEST_CASE(a_path_is_never_taken_for_a_severity_or_a_tool) {
  for (const std::string file :
       {"warnings.cu", "warning.cu", "error/note.cu", "/my warning 2/a.cu", "ptxas/nvlink.cu"}) {
    BOOST_TEST(parts_of(file + "(3): error: TEXT") == "|" + file + ":3|error|TEXT");
    BOOST_TEST(parts_of(file + "(3): warning: TEXT") == "|" + file + ":3|warning|TEXT");
    BOOST_TEST(parts_of(file + ":(.text+0x1): TEXT") == "|" + file + "||TEXT");
  }
  BOOST_TEST(first_error_in("errors.cu(1): warning: w\nerrors.cu(2): error: e\n") == "errors.cu(2): error: e");
}

BOOST_AUTO_TEST_CASE(in_a_log_of_one_line_the_nearest_label_and_tool_count) {
  BOOST_TEST(parts_of("a.cu(1): warning: w b.cu(2): error: TEXT") == "|b.cu:2|error|TEXT");
  BOOST_TEST(parts_of("nvlink error : e main.c:(.text+0xa): TEXT").starts_with("|main.c|"));
}

BOOST_AUTO_TEST_CASE(captures_are_a_list) {
  static constexpr Cause kCause{.patterns = {"from '{}' * to {}"}};
  const std::vector<Match> matches = Diagnostics("From \"A b\" and on to f(x, y) at once\n").matches(kCause);
  BOOST_TEST(join(matches.at(0).captures, "|") == "A b|f(x, y)");
}

BOOST_AUTO_TEST_CASE(a_pattern_that_could_never_match_or_never_end_is_rejected) {
  for (const char* pattern : {"", "{} is undefined", "Unknown option", "option \"{}\"", "fatal   : x", "one\ntwo"}) {
    BOOST_CHECK_THROW(Patterns::check(pattern), std::invalid_argument);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
