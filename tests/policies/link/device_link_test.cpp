#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(device_link_test)

BOOST_AUTO_TEST_CASE(a_program_waits_for_its_link_to_fail_and_a_shared_library_does_not) {
  Bench bench("device-link", Tool::Linker);
  bench.facts.link = {{.objects = {{"a.o"}}, .archs = {Arch::machine(90)}}};
  BOOST_TEST(bench.review("a.o").empty());
  BOOST_TEST(proposes<DeviceLink>(bench.review("-shared a.o")));
  BOOST_TEST(
      proposes<DeviceLink>(bench.recover("a.o", "undefined reference to `__cudaRegisterLinkedBinary_c2_4_a_cu_18'")));
  BOOST_TEST(bench.review("-r a.o").empty());
}

BOOST_AUTO_TEST_CASE(a_placeholder_is_written_only_where_the_host_link_will_be_seen) {
  const std::string undefined = "nvlink error   : Undefined reference to '_Z1fi' in 'a.o'";
  Bench bench("device-link");
  BOOST_TEST(!proposes<Placeholder>(bench.recover("-dlink a.o", undefined)));
  bench.facts.hooked = true;
  BOOST_TEST(proposes<Placeholder>(bench.recover("-dlink a.o", undefined)));
}

BOOST_AUTO_TEST_CASE(only_an_object_that_needs_nothing_but_the_runtime_is_sealed) {
  Bench bench("device-link");
  bench.facts.code = {{.undefined = {"__cudaCDP2LaunchDeviceV2"}}};
  bench.facts.repairs = {{CommandChange{.flags = {{{"-O", "-rdc=true"}, {"-Xcompiler", "-O", "-rdc=true"}}}}}};
  BOOST_TEST(bench.audit("-c a.cu -rdc=true").empty());
  bench.facts.repairs = {{CommandChange{.flags = {{.to = {"-rdc=true"}}}}}};
  BOOST_TEST(proposes<Seal>(bench.audit("-c a.cu -rdc=true")));
  bench.facts.code[0].undefined.insert("_Z1fi");
  BOOST_TEST(!proposes<Seal>(bench.audit("-c a.cu -rdc=true")));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
