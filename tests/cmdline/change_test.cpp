#include "cmdline/change.h"

#include <fmt/core.h>

#include <random>

#include "base/wording.h"
#include "policies/findings.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(change_test)

BOOST_AUTO_TEST_CASE(each_part_of_a_change_goes_to_its_place) {
  const CommandChange change{.flags = {{{"-arch", "sm_20"}, {"-arch=sm_75"}}, {.to = {"-DX"}}},
                             .support = {"-dlto"},
                             .libraries = {"-lcuda"},
                             .preincludes = {"old/a.h"},
                             .header_overlays = {"old"},
                             .program = {{"/cuda/bin/nvcc"}, {"/new/nvcc"}}};
  const Invocation changed = apply(command("-Iown -arch sm_20 a.cu"), change, "/c").value();
  BOOST_TEST(line_of(changed) == "-I/c/old -Iown -arch=sm_75 a.cu -DX -dlto -include /c/old/a.h -lcuda");
  BOOST_TEST(changed.program == "/new/nvcc");
}

BOOST_AUTO_TEST_CASE(a_substitution_takes_whole_arguments_once) {
  const CommandChange twice{.flags = {{{"-g"}, {"-g", "-G"}}, {{"-g"}, {}}}};
  BOOST_TEST(line_of(apply(command("-o -g -g a.cu -g -g"), twice).value()) == "-o -g -g -G a.cu -g");
  BOOST_TEST(!apply(command("-o -g -g"), twice));
}

BOOST_AUTO_TEST_CASE(arguments_keep_their_origins) {
  const ParseContext context{.append_flags = "-O2", .read_option_file = [](const std::string&) { return "-fPIC -g"; }};
  const Invocation given = parse(Tool::Nvcc, "nvcc", {"a.cu", "-optf", "flags.txt"}, context);
  const Invocation changed = apply(given, {.flags = {{{"-fPIC"}, {"-Xcompiler", "-fPIC"}}}}).value();
  BOOST_TEST(line_of(changed) == "a.cu -Xcompiler -fPIC -g -O2");
  BOOST_TEST((changed.arguments[0].origin == Origin{Origin::Kind::CommandLine}));
  BOOST_TEST((changed.arguments[1].origin == Origin{Origin::Kind::Shim}));
  BOOST_TEST((changed.arguments[2].origin == Origin{Origin::Kind::OptionsFile, "flags.txt"}));
  BOOST_TEST((changed.arguments[3].origin == Origin{Origin::Kind::Environment, "NVCC_APPEND_FLAGS"}));
}

BOOST_AUTO_TEST_CASE(a_composed_change_does_what_its_parts_do_and_names_only_the_users_arguments) {
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round) {
    const Invocation given = command("-DA -D B -DC -D D a.cu");
    Invocation stepwise = given;
    CommandChange sum;
    for (int step = 0; step < 4; ++step) {
      Strings added;
      for (size_t count = random() % 3; count > 0; --count) added.push_back(fmt::format("-UN{}_{}", step, count));
      const size_t index = random() % (stepwise.arguments.size() + 1);
      const CommandChange change =
          index < stepwise.arguments.size() ? replace_arguments(stepwise, {index}, added) : add_flags(added);
      stepwise = apply(stepwise, change).value();
      sum = compose(sum, change);
    }
    BOOST_TEST_REQUIRE(line_of(apply(given, sum).value()) == line_of(stepwise));
    BOOST_TEST_REQUIRE(!contains(join(flag_change_of(Repair{sum}).remove, " "), "-UN"));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
