#include "policies/flags/earlier_standard.h"

#include "base/declarations.h"

namespace nvcc_shim {
namespace {

// How nvcc's front end, gcc and clang report what a later standard broke. A mistake can give the same words, so these
// only decide whether trials are worth their time.
constexpr Cause kBrokenBy17{.patterns =
                                {
                                    "error: '{}' is ambiguous",
                                    "reference to '{}' is ambiguous",
                                    "iso c++17 does not allow",
                                    "is forbidden in c++17",
                                    "dynamic exception specifications are not permitted",
                                },
                            .accepts = is_error};

constexpr Cause kBrokenBy11{.patterns =
                                {
                                    "user-defined literal operator not found",
                                    "unable to find string literal operator",
                                    "invalid suffix on literal",
                                    "narrowing conversion",
                                    "cannot be narrowed",
                                    "for static data member * requires 'constexpr'",
                                    "needed for in-class initialization",
                                    "expression must be an lvalue or a function designator",
                                    "address of *rvalue",
                                    "cannot bind rvalue reference",
                                    "make_pair'",
                                    "no operator '{}' matches these operands",
                                    "stream<char*' to * 'bool'",
                                    "stream<char*' to 'bool'",
                                    "no match for 'operator*stream<char",
                                    "invalid operands to binary expression*stream",
                                },
                            .accepts = is_error};

/// With no -std at all, a compiler had its extensions on.
Strings flags_for(const Invocation& invocation, std::string_view year) {
  const std::string extended = fmt::format("-std=gnu++{}", year);
  if (invocation.tool != Tool::Nvcc) return {extended};
  Strings flags = {fmt::format("-std=c++{}", year)};
  append(flags, host_option(extended));
  return flags;
}

// That it compiles does not prove that the author meant it: a test of __cplusplus may now pick other code. And a type
// that the standard changes would differ from that of the files which keep today's.
Finding propose_earlier(const Invocation& invocation, const Facts& facts, const Match& error, std::string_view year) {
  const Strings flags = flags_for(invocation, year);
  Finding finding{.cause = &kEarlierStandard,
                  .location = error.diagnostic.location,
                  .evidence = fmt::format("the source compiles as C++{}, and not as the compiler's default", year)};
  Strings differing;
  if (meets_other_files(facts.command.as_given())) {
    differing = layouts_that_differ(facts.trials.preprocess({}), facts.trials.preprocess(add_flags(flags)));
  }
  if (differing.empty()) {
    finding.repair = Repair{.action = add_flags(flags), .confidence = Confidence::Guess};
    finding.fix = "compile with " + flags.front();
    return finding;
  }
  finding.remarks = {
      fmt::format("c++{} changes the definition of {}, so files with today's standard could not share it", year,
                  listing(differing))};
  finding.fix = fmt::format("compile every file of the program with {}", flags.front());
  return finding;
}

}  // namespace

constexpr Cause kEarlierStandard{
    .id = "standard-too-new",
    .summary = "the source was written for an earlier C++ standard",
    .patterns = {"iso c++17 does not allow", "is forbidden in c++17",
                 "dynamic exception specifications are not permitted"},
    .sample = "a.cu(6): error: dynamic exception specifications are not permitted in this mode",
    .fix = {"compile with -std=c++14, or with -std=c++03 if the source is older than C++11",
            "set CMAKE_CUDA_STANDARD and CMAKE_CXX_STANDARD to 14, or to 98 if the source is older than C++11"},
    .accepts = is_error};

Findings lower_standard(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (invocation.has(Option::Standard) || invocation.sources().empty()) return {};
  std::vector<Match> errors = failure.matches(kBrokenBy11);
  const bool may_be_cxx14 = errors.empty();
  append(errors, failure.matches(kBrokenBy17));
  if (errors.empty()) return {};
  // These were gcc's defaults: C++98 up to gcc 5, and C++14 up to gcc 10.
  for (const std::string_view year : {"14", "03"}) {
    if (year == "14" && !may_be_cxx14) continue;
    if (facts.trials.compiles(add_flags(flags_for(invocation, year)))) {
      return {propose_earlier(invocation, facts, errors.front(), year)};
    }
  }
  return decline("no earlier standard helps");
}

}  // namespace nvcc_shim
