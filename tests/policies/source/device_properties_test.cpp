#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(device_properties_test)

BOOST_AUTO_TEST_CASE(a_file_that_only_reads_the_fields_needs_the_link) {
  const std::string error = "a.cu(5): error: class \"cudaDeviceProp\" has no member ";
  Bench bench("device-properties");
  BOOST_TEST(contains(bench.repaired("-c a.cu", error + "\"clockRate\""), "properties_from_elsewhere"));
  bench.facts.source_files = {{"a.cu", "cudaGetDeviceProperties(&p, 0);"}};
  BOOST_TEST(bench.repaired("-c a.cu", error + "\"clockRate\"") ==
             "-Icompat/wrappers -Icompat/device_properties -c a.cu -DNVCC_SHIM_SUPPLY_device_properties");
  BOOST_TEST(bench.recover("a.cu", error + "\"typo\"").empty());
}

BOOST_AUTO_TEST_CASE(the_link_reaches_every_call_or_is_refused) {
  Bench bench("device-properties");
  const Symbols call = {"cudaGetDeviceProperties"};
  bench.facts.host = {{.id = {"a.o"}, .hidden = {"nvcc_shim_reads_properties"}, .undefined = call}};
  BOOST_TEST(bench.review("a.o").empty());
  bench.facts.host.push_back({.id = {"b.o"}, .undefined = call});
  BOOST_TEST(bench.edited(bench.review("a.o b.o")) == "a.o b.o -Xlinker --wrap=cudaGetDeviceProperties");
  bench.facts.host[0].hidden = {"nvcc_shim_reads_properties_only"};
  bench.facts.host[1].is_shared = true;
  BOOST_TEST((bench.review("a.o b.so").at(0).verdict == Verdict::Refuse));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
