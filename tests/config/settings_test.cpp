#include "config/settings.h"

#include "config/values.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(settings_test)

Settings read(const std::string& text, Settings::Trust trust = Settings::Trust::User) {
  Settings settings(all_policies());
  settings.read_file(text, "file", trust);
  return settings;
}

BOOST_AUTO_TEST_CASE(form_does_not_matter) {
  std::string wide = "\xff\xfe";
  for (const char c : std::string("target=80\r\nrdc=off")) wide += {c, '\0'};
  for (const std::string& text :
       Strings{"target=sm_80\nrdc=off", "\ufeff TARGET = \"8.0\" # why\r\n\r\n[ Policies ]\r\nRDC = Off\r\n",
               "; note\ntarget = 80\rpolicies = arch=fix, rdc = off", wide}) {
    const Settings settings = read(text);
    BOOST_TEST(settings.problems().empty());
    BOOST_TEST(settings.text("target") == "sm_80");
    BOOST_TEST((settings.mode(*find_policy("rdc")) == Mode::Off));
  }
}

BOOST_AUTO_TEST_CASE(every_mistake_is_named_with_its_line_and_the_nearest_spelling) {
  const Strings expected = {"file:1: unknown setting 'traget'; did you mean 'target'?",
                            "file:2: unknown target value 'portible'; did you mean 'portable'?",
                            "file:3: expected 'name = value', not 'quiet'",
                            "file:5: unknown policy 'rcd'; did you mean 'rdc'?",
                            "file:6: unknown arch mode 'eror'; did you mean 'error'?"};
  BOOST_TEST(read("traget=auto\ntarget=portible\nquiet\n[policies]\nrcd=off\narch=eror").problems() == expected,
             boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_project_names_no_program_and_no_store) {
  const Settings settings = read("nvcc=/x\nlauncher=/x\ndir=/x\nlog=/x\ntarget=native", Settings::Trust::Project);
  BOOST_TEST(settings.problems().size() == 4);
  BOOST_TEST((settings.text("nvcc") + settings.text("launcher") + settings.text("log")).empty());
  BOOST_TEST(settings.values().at("target").origin == "file:5");
}

BOOST_AUTO_TEST_CASE(sizes_have_units) {
  BOOST_TEST(parse_size("2 GiB").value_or(0) == uint64_t{2} << 30U);
  BOOST_TEST(parse_size("5000000000").value_or(0) == 5'000'000'000U);
  BOOST_TEST(!parse_size("1.5G"));
  BOOST_TEST(!parse_size("99999999999G"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
