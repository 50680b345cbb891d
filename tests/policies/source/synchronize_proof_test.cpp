#include "policies/source/synchronize_proof.h"

#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(synchronize_proof_test)

const std::string kWait = "call.uni _ZL27nvcc_shim_synchronize_pointv, ();\n";
const std::string kRead = "ld.global.u32 %r1, [%rd1];\n";

std::string launch_into(const std::string& stream) {
  return "call.uni (retval0), __cudaCDP2GetParameterBufferV2, (param0);\nld.param.b64 %rd2, [retval0];\n"
         "st.u64 [%rd2+8], %rd1;\nst.param.b64 [param1], " +
         stream + ";\ncall.uni (retval0), __cudaCDP2LaunchDeviceV2, (param0, param1);\n";
}

bool can_drop(const std::string& body) {
  const std::string wait = ".func _ZL27nvcc_shim_synchronize_pointv() { ret; }\n";
  return find_dependence_on_synchronize(wait + ".visible .entry parent() {\n" + body + "ret;\n}\n").empty();
}

BOOST_AUTO_TEST_CASE(only_launches_and_barriers_may_follow) {
  BOOST_TEST(can_drop(kRead + launch_into("0") + kWait + launch_into("0") + kWait + "bar.sync 0;\n"));
  BOOST_TEST(!can_drop(kWait + kRead));
  BOOST_TEST(!can_drop(kWait + "st.u64 [%rd1], %rd2;\n"));
  BOOST_TEST(!can_drop(kWait + "mov.u64 %rd1, %clock64;\n"));
  BOOST_TEST(!can_drop("$L__again:\n" + kWait + "@%p1 bra $L__again;\n"));
  BOOST_TEST(!can_drop(launch_into("%rd9") + kWait + launch_into("0")));
  BOOST_TEST(!can_drop("call.uni elsewhere, ();\n" + kWait + launch_into("0")));
}

BOOST_AUTO_TEST_CASE(a_thread_that_returns_releases_the_barriers_that_it_has_not_passed) {
  BOOST_TEST(can_drop("mov.u32 %r1, 0;\nbar.sync 0;\n" + kRead + kWait));
  BOOST_TEST(!can_drop("@%p1 bra $L__others;\n" + kWait + "ret;\n$L__others:\nbar.sync 0;\n" + kRead));
}

BOOST_AUTO_TEST_CASE(another_thread_may_learn_of_the_wait) {
  BOOST_TEST(!can_drop("@%p1 bra $L__others;\n" + kWait + "bar.sync 0;\nret;\n$L__others:\nbar.sync 0;\n" + kRead));
  BOOST_TEST(!can_drop(kWait + "st.volatile.shared.u32 [%r1], 1;\n"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
