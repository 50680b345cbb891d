#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(kernel_visibility_test)

BOOST_AUTO_TEST_CASE(an_object_is_rebuilt_and_a_shared_library_explained) {
  const std::string kernel = "_Z3setIiEvPT_";
  const std::string undefined = "undefined reference to `void set<int>(int*)'";
  Bench bench("kernel-visibility");
  bench.facts.host = {{.id = {"a.o"}, .undefined = {kernel}}, {.id = {"b"}, .kernels = {kernel}}};
  BOOST_TEST(proposes<Rebuild>(bench.recover("a.o b.o", undefined)));
  bench.facts.host[1].is_shared = true;
  BOOST_TEST(contains(text_of(bench.recover("a.o b.so", undefined)), "-device-entity-has-hidden-visibility=false"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
