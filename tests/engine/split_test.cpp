#include "tests/project.h"

namespace nvcc_shim {
BOOST_FIXTURE_TEST_SUITE(split_test, Project)

using Level = Note::Level;

BOOST_AUTO_TEST_CASE(a_repair_for_one_source_reaches_no_other) {
  BOOST_TEST(build("-c @other.cu @use.cu -odir @").outcome.ok());
  BOOST_TEST(history() == "other.cu, use.cu, other.cu, use.cu, use.cu -rdc");
}

BOOST_AUTO_TEST_CASE(the_link_of_a_split_command_gets_twins_of_its_temporary_objects) {
  BOOST_TEST(build("@use.cu @def.cu @other.cu -o @app").outcome.ok());
  BOOST_TEST(linked == "use-rdc def-rdc other");
}

BOOST_AUTO_TEST_CASE(a_link_with_a_repaired_object_is_split_before_it_runs) {
  compile_each("use");
  BOOST_TEST(build("@use.o @def.cu -o @app").outcome.ok());
  BOOST_TEST(history() == "def.cu, def.cu -rdc, dlink, link");
}

BOOST_AUTO_TEST_CASE(at_a_dead_end_the_user_gets_nvccs_own_error_and_no_claim_of_a_repair) {
  const Result result = build("@use.cu @other.cu -o @app");
  BOOST_TEST(result.outcome.err == "ptxas fatal   : Unresolved extern function 'f'\n");
  BOOST_TEST(causes_of(result, Level::Repaired).empty());
  BOOST_TEST(causes_of(result, Level::Explanation) == "undefined-device-symbol");
}

BOOST_AUTO_TEST_CASE(a_doubted_program_comes_back_if_the_steps_find_nothing) {
  const Result result = build("@private.cu @holds.cu -o @app");
  BOOST_TEST(history() == "private.cu, holds.cu, link, private.cu, holds.cu, link");
  BOOST_TEST((result.outcome.ok() && result.notes.empty() && is_file(path("app"))));
}

BOOST_AUTO_TEST_CASE(a_doubted_program_is_replaced_if_they_do) {
  BOOST_TEST(causes_of(build("@reads.cu @holds.cu -o @app"), Level::Repaired) == "extern-device-variable");
  BOOST_TEST(linked == "reads-rdc holds-rdc");
}

BOOST_AUTO_TEST_CASE(a_doubted_program_is_gone_if_it_cannot_be_repaired) {
  broken_step = "holds.cu -rdc";
  BOOST_TEST(!build("@reads.cu @holds.cu -o @app").outcome.ok());
  BOOST_TEST(!is_file(path("app")));
}

BOOST_AUTO_TEST_CASE(a_repair_that_is_withheld_names_its_own_source) {
  const Result result = build("-c @other.cu @use.cu -odir @", "rdc = warn");
  BOOST_TEST(result.outcome.status == 255);
  BOOST_TEST(result.notes.at(0).finding.repair->sources == Strings{path("use.cu")});
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
