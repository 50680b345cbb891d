#include "base/symbols.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(c_linkage_test)

Findings call(const std::string& wanted, const Symbols& defined, const std::string& definer = "b.o") {
  Bench bench("c-linkage");
  bench.facts.host = {{.id = {"a.o"}, .is_cuda = true, .undefined = {wanted}},
                      {.id = {definer}, .defined = defined, .callable = defined}};
  return bench.recover("a.o b.o", "undefined reference to `" + demangle(wanted) + "'");
}

BOOST_AUTO_TEST_CASE(a_sole_plain_candidate_is_bound_in_both_directions) {
  BOOST_TEST(proposes<Bind>(call("add", {"_Z3addPii", "_Z4addsi"})));
  BOOST_TEST(proposes<Bind>(call("_Z3addi", {"add"})));
}

BOOST_AUTO_TEST_CASE(other_candidates_are_only_listed) {
  for (const Symbols& defined :
       {Symbols{"_Z3addi", "_Z3addf"}, Symbols{"_ZN2ns3addEi"}, Symbols{"_Z3addRi"}, Symbols{"_Z3addIiEvT_"}}) {
    const Findings findings = call("add", defined);
    BOOST_TEST(!findings.at(0).repair);
    BOOST_TEST(contains(text_of(findings), demangle(*defined.begin())));
  }
  BOOST_TEST(call("_Z5indexi", {"index"}, "/usr/lib/libc.a(index.o)").empty());
  BOOST_TEST(call("log", {"_Z3log4Dual"}).empty());
  BOOST_TEST(call("_Z3addi", {"_Z3addf"}).empty());
}

BOOST_AUTO_TEST_CASE(a_name_that_may_mean_another_function_is_not_bound) {
  Bench bench("c-linkage");
  bench.facts.host = {{.id = {"a.o"}, .is_cuda = true, .undefined = {"_Z4areafPKi"}},
                      {.id = {"b.o"}, .defined = {"area"}, .callable = {"area"}}};
  const auto link = [&] { return bench.recover("a.o b.o", "undefined reference to `area(float, int const*)'"); };
  BOOST_TEST(proposes<Bind>(link()));
  BOOST_TEST(contains(text_of(link()), "signatures could not be compared"));

  using enum ValueType::Kind;
  bench.facts.signatures["area"].parameters = {{Floating, 4}, {Integer, 4, 1}};
  BOOST_TEST(proposes<Bind>(link()));
  BOOST_TEST(contains(text_of(link()), "result types could not be compared"));
  for (const ValueType& second : {ValueType{Integer, 8, 1}, ValueType{Integer, 4}, ValueType{Floating, 4, 1}}) {
    bench.facts.signatures["area"].parameters[1] = second;
    BOOST_TEST(!proposes<Bind>(link()));
    BOOST_TEST(contains(text_of(link()), "differ in parameter 2"));
  }

  bench.facts.signatures.clear();
  bench.facts.library = "/usr/lib/libarea.so";
  BOOST_TEST(!proposes<Bind>(link()));
  bench.facts.library.clear();
  bench.facts.host[0].undefined.insert("area");
  BOOST_TEST(contains(text_of(link()), "a.o names both"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
