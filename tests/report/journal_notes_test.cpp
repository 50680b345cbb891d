#include "report/journal_notes.h"

#include "policies/findings.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(journal_notes_test)

/// The notes of a command that the dialect policy repairs after each of these failures.
struct Dialect {
  Invocation requested = command("-std=gnu++11 -c a.cu");
  Invocation current = requested;
  Notes notes;

  void repair(std::string_view cause) {
    const Policy& policy = *find_policy("dialect");
    FakeFacts facts;
    const Finding finding = policy.recover(current, facts.for_policies(), Diagnostics(cause_named(cause).sample)).at(0);
    current = apply(current, std::get<CommandChange>(finding.repair->action)).value();
    notes.push_back({&policy, finding, Note::Level::Repaired});
  }
};

BOOST_FIXTURE_TEST_CASE(a_flag_that_is_repaired_twice_is_one_change, Dialect) {
  for (const char* cause : {"standard-spelling", "extended-lambda", "standard-too-old"}) repair(cause);
  notes.push_back(notes.back());  // as the second step of a split command would
  const std::vector<JournalNote> kept = journal_notes(notes, requested, "a.o");
  BOOST_TEST_REQUIRE(kept.size() == 2);
  BOOST_TEST(describe(kept[0].change) == "add --extended-lambda");
  BOOST_TEST(kept[0].location.text() == "a.cu:2");
  BOOST_TEST(describe(kept[1].change) == "replace -std=gnu++11 with -std=c++17 -Xcompiler -std=gnu++17");
  BOOST_TEST(kept[1].wording == "use -std=c++17 -Xcompiler -std=gnu++17");
  BOOST_TEST(line_of(apply(requested, std::get<CommandChange>(kept[1].repair->action)).value()) ==
             "-std=c++17 -Xcompiler -std=gnu++17 -c a.cu");
}

BOOST_AUTO_TEST_CASE(every_kind_of_repair_reads_back_whole) {
  const ObjectId member{"lib.a(a.o)", "lib.a", 3};
  const CommandChange change{
      {{{"-a"}, {"\xff"}, {Origin::Kind::OptionsFile, "f"}}}, {"-t"}, {"-l"}, {"h"}, {"d"}, {{"x"}, {"y"}}};
  const std::vector<Repair> repairs = {
      {change, Confidence::Guess, Scope::Source, {"a.cu"}, {ServesGpus{{90}}}, "do it"},
      {.action = UseTwins{{{member, "a.cu", "f", "b.cu", "a.cu", true}}}, .scope = Scope::Build},
      {DeviceLink{{member}, {member}, {Arch{Arch::Kind::Machine, 90, 'a'}}, true}},
      {Rebuild{{member}, {"-DX"}}},
      {Bind{{{"f", "g"}}}},
      {Seal{}},
      {Placeholder{}}};
  JournalEntry entry{.notes = {{.location = {"a.cu", 3}}}};
  for (const Repair& repair : repairs) entry.notes.push_back({.repair = repair});

  const JournalEntry read = decode<JournalEntry>(encode(entry)).value();
  BOOST_TEST((read.notes.at(0).location == Location{"a.cu", 3} && !read.notes.at(0).repair));
  for (size_t index = 0; index < repairs.size(); ++index) {
    BOOST_TEST((read.notes.at(index + 1).repair == repairs[index]), index);
  }
}

BOOST_AUTO_TEST_CASE(a_note_with_a_step_of_a_later_release_still_opens) {
  const std::string bytes = encode(JournalEntry{.notes = {{.repair = Repair{Seal{}}, .wording = "do it"}}});
  const JournalNote note = decode<JournalEntry>(replace_all(bytes, "seal", "peal")).value().notes.at(0);
  BOOST_TEST((!note.repair && note.wording == "do it"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
