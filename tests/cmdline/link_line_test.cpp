#include "cmdline/link_line.h"

#include "support/scratch.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(link_line_test)

BOOST_AUTO_TEST_CASE(libraries_are_found_as_ld_finds_them) {
  Scratch scratch;
  const fs::path dir = scratch.file("unused").parent_path();
  for (const char* name : {"libx.a", "libx.so"}) write_file(dir / name, "");
  const Invocation link =
      command("-o out -soname s -lx -Bstatic --whole-archive -lx --no-whole-archive -lmissing a.o -L" + dir.string(),
              Tool::Linker);
  const std::vector<LinkInput> inputs = read_link_line(link).inputs;
  BOOST_TEST_REQUIRE(inputs.size() == 3);
  BOOST_TEST((inputs[0].path.ends_with(".so") && !inputs[0].whole_archive));
  BOOST_TEST((inputs[1].path.ends_with(".a") && inputs[1].whole_archive));
}

BOOST_AUTO_TEST_CASE(an_input_is_replaced_where_it_stands) {
  const Invocation link = command("a.o -Xlinker --whole-archive,b.a");
  BOOST_TEST(line_of(change_inputs(link, {{read_link_line(link).inputs.at(1), {"new.a"}}})) ==
             R"(a.o -Xlinker "--whole-archive" -Xlinker "new.a")");
}

BOOST_AUTO_TEST_CASE(additions_go_inside_the_drivers_own_files) {
  const Invocation link =
      command("-o app /lib/Scrt1.o /lib/crti.o a.o -lx -lstdc++ -lc /lib/crtendS.o /lib/crtn.o", Tool::Linker);
  BOOST_TEST(line_of(add_libraries(add_objects(link, {"first.o"}), {"-llast"})) ==
             "-o app /lib/Scrt1.o /lib/crti.o first.o a.o -lx -llast -lstdc++ -lc /lib/crtendS.o /lib/crtn.o");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
