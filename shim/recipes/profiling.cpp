#include "recipes/profiling.h"

#include "base/option_text.h"
#include "base/paths.h"
#include "base/text.h"
#include "support/files.h"

namespace nvcc_shim {

bool is_profiled(const Recipe& recipe) {
  return any(split(join(recipe.arguments, " "), " ,=\"'"), [](const std::string& flag) {
    return is_one_of(
        flag, {"-coverage", "--coverage", "-ftest-coverage", "-fprofile-arcs", "-fprofile-generate", "-fprofile-use"});
  });
}

Strings profiling_flags(const Recipe& recipe, const std::string& host_compiler, const std::string& notes_file) {
  if (contains(real_path(host_compiler).filename().string(), "clang")) {
    return host_option(shell_line({"-Xclang", "-coverage-data-file=" + with_extension(recipe.output, ".gcda")}));
  }
  const std::string dir = fs::path(recipe.output).parent_path().string() + "/";
  return host_option(shell_line({"-dumpdir", dir, "-dumpbase", stem(recipe.output), "-fprofile-note=" + notes_file}));
}

// The notes start with a magic word, gcov's version and the stamp. In the object, that version starts a struct whose
// next pointer is null and whose third field is the stamp.
void adopt_coverage_stamp(const Recipe& recipe, std::string& copy) {
  constexpr size_t kWord = 4;
  const MappedFile notes(with_extension(recipe.output, ".gcno"));
  if (notes.bytes().size() < 3 * kWord) return;
  const std::string start = std::string(notes.bytes().substr(kWord, kWord)).append(3 * kWord, '\0');
  const size_t at = copy.find(start);
  if (at == std::string::npos || at != copy.rfind(start) || at + start.size() + kWord > copy.size()) return;
  copy.replace(at + start.size(), kWord, notes.bytes().substr(2 * kWord, kWord));
}

}  // namespace nvcc_shim
