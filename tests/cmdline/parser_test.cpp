#include <random>

#include "base/relocatable.h"
#include "cmdline/derive.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(parser_test)

ParseContext with_files(const std::map<std::string, std::string>& files) {
  return {.read_option_file = [files](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  }};
}

BOOST_AUTO_TEST_CASE(rendering_a_parse_gives_back_the_argv) {
  const Strings vocabulary = {"-o",   "-c",        "-O",   "-O3",     "-I",         "-Ia,b",       "",
                              "-",    "--",        "a.cu", "-x",      "cu",         "-arch=sm_90", "-optf",
                              "f",    "-optf=f,f", "@f",   "-DX=\"a", "-lineinfox", "--unknown=1", "-Xcompiler",
                              "é $x", "-rdc=",     "-v=1"};
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    Strings argv(random() % 9);
    for (std::string& arg : argv) arg = vocabulary[random() % vocabulary.size()];
    ParseContext context = with_files({{"f", "-c \"b c.cu\""}});
    context.prepend_flags = "-DA -optf f";
    const Invocation parsed = parse(static_cast<Tool>(round % 4), "tool", argv, context);
    BOOST_TEST_REQUIRE(command_line(parsed) == argv, boost::test_tools::per_element());
    BOOST_TEST_REQUIRE(split_response_file(render_option_file(argv)) == argv, boost::test_tools::per_element());
  }
}

BOOST_AUTO_TEST_CASE(a_value_option_takes_the_next_argument_whatever_it_is) {
  BOOST_TEST(command("-o -v").value(Option::Output) == "-v");
  BOOST_TEST((command("-Xcompiler -c a.cu").phase() == Phase::Link));
  BOOST_TEST(command("-lineinfo -lineinfox").items(Option::Library) == Strings{"ineinfox"},
             boost::test_tools::per_element());
  BOOST_TEST(command("-ofoo").has(Option::Unknown));
  BOOST_TEST(command("a.o -x cu").cuda_sources().size() == 1);
}

BOOST_AUTO_TEST_CASE(lists_split_as_nvcc_splits_them) {
  BOOST_TEST(join(split_list(R"(X=a\,b,Y="c,d")", true), "|") == R"(X=a,b|Y="c,d")");
  BOOST_TEST(join(split_list(R"(a\,b,,"c,d")", false), "|") == R"(a\|b|c,d)");
  BOOST_TEST(join(split_option_file(R"(-DA="a b" -DB=\"s\" -DC=\\\"s\\\" 'd')"), "|") ==
             R"(-DA=a b|-DB=s|-DC=\"s\"|'d')");
  BOOST_TEST(join(split_environment_flags("-DX=\"a b\"\t-c"), "|") == "-DX=\"a b\"|-c");
}

BOOST_AUTO_TEST_CASE(option_files_and_the_environment_take_their_places) {
  ParseContext context =
      with_files({{"f", "-arch=sm_80 -optf g"}, {"g", "-DX=\\\\,"}, {"loop", "-optf loop -optf loop"}});
  context.append_flags = "-arch=sm_90";
  const Invocation parsed = parse(Tool::Nvcc, "nvcc", {"-optf", "f", "a.cu"}, context);
  BOOST_TEST(line_of(parsed) == "-arch=sm_80 -DX=\\, a.cu -arch=sm_90");
  BOOST_TEST(line_of(parse(Tool::Nvcc, "nvcc", {"-optf", "loop"}, context)) == "-optf loop -optf loop -arch=sm_90");
}

BOOST_AUTO_TEST_CASE(option_files_of_too_many_arguments_are_left_to_the_tool) {
  std::string many;
  for (int i = 0; i < 600'000; ++i) many += "a ";
  BOOST_TEST(line_of(parse(Tool::Nvcc, "nvcc", {"-optf", "many"}, with_files({{"many", many}}))) == "-optf many");
}

BOOST_AUTO_TEST_CASE(a_replay_writes_none_of_the_users_files) {
  BOOST_TEST(line_of(without_outputs(command(
                 "-c a.cu -o a.o -MD -MF a.d --keep -odir d -time t -Xcompiler -MMD,-MF -Xcompiler 'h.d -O2'"))) ==
             "-c a.cu -Xcompiler -O2");
}

BOOST_AUTO_TEST_CASE(a_link_splits_into_compiles_and_a_link) {
  const Invocation whole = command("-x cu a.cc b.cc -lm -O2 -o app");
  BOOST_TEST(line_of(compile_step(whole, "b.cc")) == "-x cu b.cc -O2 -c");
  BOOST_TEST(line_of(final_step(whole, {"1.o", "2.o"})) == "1.o 2.o -lm -O2 -o app");
  BOOST_TEST(join(outputs_of(command("-c x/a.cu b.cu -odir d")), " ") == "d/a.o d/b.o");
}

BOOST_AUTO_TEST_CASE(a_step_writes_the_dependency_file_that_the_whole_command_would) {
  const auto step = [](const std::string& line) { return line_of(compile_step_into(command(line), "s/a.cu", "1.o")); };
  BOOST_TEST(step("-MMD s/a.cu b.cu -o d/app.x") == "-MMD s/a.cu -c -MF d/app.d -MT d/app.x -o 1.o");
  BOOST_TEST(step("-MD -odir d s/a.cu") == "-MD -odir d s/a.cu -c -MF d/a.d -MT a.o -o 1.o");
  BOOST_TEST(step("-MD -MF f -MT t --keep s/a.cu") == "-MD -MF f -MT t --keep s/a.cu -c -o 1.o");
}

BOOST_AUTO_TEST_CASE(relocating_twice_equals_relocating_once) {
  const Toolkit toolkit{.default_gpu = 75, .links_with_lto = true};
  const auto relocated = [&](const Invocation& compile) {
    return apply(compile, make_relocatable(compile, toolkit, true, nullptr)).value();
  };
  const Invocation once = relocated(command("-dw -rdc=false a.cu"));
  const std::string targets =
      "-gencode=arch=compute_75,code=[sm_75,compute_75] -gencode=arch=compute_75,code=lto_75 -gen-opt-lto";
  BOOST_TEST(line_of(once) == "-c a.cu -rdc=true " + targets);
  BOOST_TEST(line_of(relocated(once)) == "-c a.cu " + targets + " -rdc=true");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
