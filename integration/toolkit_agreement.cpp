// Holds the option table and the parser against the nvcc on PATH.
#define BOOST_TEST_MODULE toolkit_agreement
#include <boost/test/unit_test.hpp>
#include <random>

#include "base/targets.h"
#include "cmdline/option_table.h"
#include "cmdline/parser.h"
#include "cmdline/quoting.h"
#include "process/process_runner.h"
#include "support/environment.h"
#include "support/scratch.h"
#include "toolkit/toolkits.h"

namespace nvcc_shim {
namespace {

Outcome run_nvcc(const Strings& argv) {
  const auto found = find_programs("nvcc");
  BOOST_TEST_REQUIRE(!found.empty(), "nvcc is not on PATH");
  return ProcessRunner().run(bare_nvcc(found.front().string(), argv));
}

/// A command line of random spellings, some of them in an option file.
Strings generate(std::mt19937& random, Scratch& scratch) {
  const auto pick = [&](const std::vector<Strings>& choices) { return choices[random() % choices.size()]; };
  std::vector<Strings> parts = {
      pick({{},
            {"-c"},
            {"--compile"},
            {"-dc"},
            {"-c", "-dlink"},
            {"-lib"},
            {"--link"},
            {"-lib", "-c"},
            {"-fatbin"},
            {"-M", "-c"}}),
      pick({{},
            {"-arch=sm_80"},
            {"-arch", "compute_86"},
            {"--gpu-architecture=compute_75", "-code", "sm_80,compute_75"},
            {"-arch=sm_75", "--gpu-architecture", "sm_89"}}),
      pick({{},
            {"-gencode", "arch=compute_90,code=sm_90"},
            {"--generate-code=code=[sm_86,compute_80],arch=compute_80"},
            {"-gencode=arch=compute_75,code=\"sm_75,sm_87\""}}),
      pick({{},
            {"-I", "decoy.cu"},
            {"-Xcompiler", "-c"},
            {"-DX=a\\,b", "-O3"},
            {"-lineinfo", "-lineinfox"},
            {"-Xcudafe", "decoy.cu"}}),
      pick({{"one.cu"}, {"one.cu", "two.cu"}, {"one.cu", "host.cpp"}, {"-x", "cu", "host.cpp"}}),
  };
  std::shuffle(parts.begin(), parts.end(), random);
  if (random() % 2 == 0 && !contains(join(parts[0], ""), "\"")) {
    parts[0] = {"-optf", scratch.file("options", render_option_file(parts[0])).string()};
  }
  Strings argv;
  for (const Strings& part : parts) append(argv, part);
  return argv;
}

Phase phase_in(const std::string& steps) {
  if (contains(steps, "--start-group")) return Phase::Link;
  if (contains(steps, " cr \"a.a\"")) return Phase::Library;
  if (contains(steps, " -c -x c++")) return Phase::Compile;
  return contains(steps, "fatbinary") ? Phase::DeviceOutput : Phase::Preprocess;
}

Archs images_in(const std::string& steps) {
  Archs images;
  for (std::string_view rest = after(steps, "--image3=kind="); !rest.empty(); rest = after(rest, "--image3=kind=")) {
    const int number = leading_number(after(rest, "sm="));
    add_once(images, rest.starts_with("ptx") ? Arch::ptx(number) : Arch::machine(number));
  }
  std::sort(images.begin(), images.end());
  return images;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_table_has_every_option_of_the_help) {
  int count = 0;
  for (const std::string& line : split(run_nvcc({"--help"}).out, "\n")) {
    if (!line.starts_with("--")) continue;
    const Strings argv = split(line, " \t");
    const auto table = option_table();
    const auto spec =
        std::find_if(table.begin(), table.end(), [&](const OptionSpec& entry) { return entry.long_name == argv[0]; });
    BOOST_TEST_REQUIRE((spec != table.end()), argv[0]);
    ++count;
    if (!argv.back().starts_with("(-")) continue;
    BOOST_TEST("(" + std::string(spec->short_name) + ")" == argv.back());
    // The help shows no value for -MF.
    BOOST_TEST((spec->takes != Takes::Nothing) == (argv.size() > 2 || spec->short_name == "-MF"), argv[0]);
  }
  BOOST_TEST(count > 100);
}

BOOST_AUTO_TEST_CASE(phase_inputs_and_architectures_agree_with_a_dry_run) {
  std::mt19937 random(2044);
  Scratch scratch;
  for (int round = 0; round < 80; ++round) {
    Strings argv = generate(random, scratch);
    BOOST_TEST_CONTEXT(shell_line(argv)) {
      const Invocation parsed = parse(Tool::Nvcc, "nvcc", argv,
                                      {.read_option_file = [](const std::string& path) { return read_file(path); }});
      argv.emplace_back("--dryrun");
      const Outcome outcome = run_nvcc(argv);
      if (!outcome.ok() && parsed.phase() == Phase::DeviceOutput && parsed.sources() != parsed.cuda_sources()) continue;
      BOOST_TEST_REQUIRE(outcome.ok(), outcome.err);
      BOOST_TEST((parsed.phase() == phase_in(outcome.err)));
      if (parsed.phase() == Phase::Preprocess) continue;
      for (const std::string source : {"one.cu", "two.cu", "host.cpp", "decoy.cu"}) {
        BOOST_TEST(has(parsed.cuda_sources(), source) == contains(outcome.err, "--orig_src_file_name \"" + source),
                   source);
      }
      Archs codes = codes_of(named_targets(parsed));
      std::sort(codes.begin(), codes.end());
      if (!codes.empty()) {
        BOOST_TEST(names_of(codes) == names_of(images_in(outcome.err)), boost::test_tools::per_element());
      }
    }
  }
}

}  // namespace nvcc_shim
