#include <boost/filesystem/operations.hpp>

#include "support/depfile.h"
#include "support/environment.h"
#include "support/scratch.h"
#include "tests/fakes.h"

namespace nvcc_shim {
BOOST_AUTO_TEST_SUITE(support_test)

BOOST_AUTO_TEST_CASE(a_depfile_reads_back) {
  const Strings paths = {"a b.h", "$c#.h", "/d.h"};
  BOOST_TEST(parse_depfile(render_depfile("out file.o", paths)) == paths, boost::test_tools::per_element());
  BOOST_TEST(join(parse_depfile("a.o : a.cu \\\n  b.h\na.o: b.h c.h"), " ") == "a.cu b.h c.h");
}

BOOST_AUTO_TEST_CASE(an_entry_is_prepended_once) {
  BOOST_TEST(prepend_to_list("/a", "") == "/a");
  BOOST_TEST(prepend_to_list("/a", "/a") == "/a");
  BOOST_TEST(prepend_to_list("/a", "/b::/a:/ab") == "/a:/b::/ab");
}

BOOST_AUTO_TEST_CASE(quoting_leaves_plain_arguments_alone) {
  BOOST_TEST(shell_line({"-DA=1", "it's", ""}) == R"(-DA=1 'it'\''s' '')");
}

BOOST_AUTO_TEST_CASE(a_path_has_one_absolute_form) {
  for (const char* path : {"/a/b", "/a/b/", "/a/b/.", "/a//b", "//a/b", "/../a/b", "/a/./c/../b"}) {
    BOOST_TEST(absolute_path(path) == "/a/b");
  }
  for (const char* path : {"/", "/.", "/a/.."}) BOOST_TEST(absolute_path(path) == "/");
  BOOST_TEST(absolute_path("") == absolute_path("."));
}

BOOST_AUTO_TEST_CASE(a_real_path_follows_a_link_before_it_goes_up) {
  Scratch scratch;
  const fs::path deep = scratch.file("deep");
  const fs::path link = scratch.file("link");
  fs::create_directories(deep / "er");
  write_file(deep / "a.o", "");
  fs::create_directory_symlink(deep.filename() / "er", link);
  BOOST_TEST(real_path(link / "../a.o") == real_path(deep) / "a.o");
  BOOST_TEST(absolute_path(link / "../new.o") == real_path(deep) / "new.o");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace nvcc_shim
