#include "base/wording.h"

#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(wording_test)

/// What the repair does, and after a bar the change of flags that makes it permanent.
std::string told(const Repair& repair) {
  const FlagChange change = flag_change_of(repair);
  return describe(repair) + " | " + (change.empty() ? "" : describe(change));
}

BOOST_AUTO_TEST_CASE(a_change_tells_itself) {
  BOOST_TEST(told({CommandChange{.flags = {{{"-G0"}, {"-G"}}}}}) == "use -G | replace -G0 with -G");
  BOOST_TEST(told({CommandChange{.flags = {{{"-nvvm"}, {}}}}}) == "drop -nvvm | remove -nvvm");
  BOOST_TEST(told({CommandChange{.libraries = {"-rpath=/my lib"}}}) ==
             "add '-rpath=/my lib' | add '-Wl,-rpath=/my lib'");
  BOOST_TEST(told({CommandChange{.program = {{"/a"}, {"/b"}}}}) == "use /b | replace /a with /b");
  BOOST_TEST(told({CommandChange{.preincludes = {"old/a.h"}, .header_overlays = {"sdk"}}}) ==
             "include the shim's a.h and supply the sdk headers | ");
}

BOOST_AUTO_TEST_CASE(a_link_step_tells_its_plan) {
  const DeviceLink link{.objects = {{"a.o"}}, .faulty_links = {{"dlink.o"}}, .archs = {Arch::machine(90)}};
  BOOST_TEST(told({link}) == "device-link a.o for sm_90, in place of dlink.o | ");
  BOOST_TEST(told({Rebuild{{{"a.o"}}, {"-DX"}}}) == "link a.o compiled again with -DX | add -DX");
  BOOST_TEST(told({Bind{{{"f", "_Z1fi"}}}}) == "bind f to f(int) | ");
  BOOST_TEST(flag_change_of({UseTwins{{{.source = "def.cu"}}}}).files == Strings{"def.cu"});
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
