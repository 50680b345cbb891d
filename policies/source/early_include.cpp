#include "policies/source/early_include.h"

#include <set>

#include "base/declarations.h"
#include "base/tokenizer.h"

namespace nvcc_shim {
namespace {

/// Whether a macro of this name changes what such a header declares.
bool configures(std::string_view macro, std::string_view header) {
  if (starts_with_any(header, {"thrust/", "cub/"})) {
    return starts_with_any(macro, {"THRUST_", "CUB_", "CCCL_", "_CCCL_", "_GLIBCXX_"});
  }
  if (macro == "NDEBUG") return contains(header, "assert");
  return starts_with_any(macro, {"_GLIBCXX_", "_FILE_OFFSET_BITS", "_TIME_BITS", "__STDC_", "__CUDA_NO_", "CUDA_NO_",
                                 "CUDA_API_"}) ||
         (macro.starts_with('_') && macro.ends_with("_SOURCE"));
}

/// The lines that start with #, without the definitions that stand in a comment or under #if 0.
Strings directives_in(const std::string& source) {
  const std::string text = replace_all(replace_all(replace_all(source, "\ufeff", ""), "\r\n", "\n"), "\r", "\n");
  std::set<int> lines_with_code;
  for (const Token& token : tokenize(text)) lines_with_code.insert(token.line);
  Strings directives;
  int number = 1;
  for (std::string_view rest = text; !rest.empty(); rest = after(rest, "\n"), ++number) {
    const std::string_view line = trim(before(rest, "\n"));
    if (!line.starts_with('#')) continue;
    const bool is_definition = starts_with_any(trim(line.substr(1)), {"define", "undef"});
    if (!is_definition || lines_with_code.contains(number)) directives.emplace_back(line);
  }
  return directives;
}

struct Configuration {
  std::string lines;  // that stand before all else in the source, and so can be repeated before the headers
  Strings elsewhere;  // the macros that do not
};

Configuration find_configuration(const Strings& headers, const Invocation& invocation, const Facts& facts) {
  Configuration found;
  for (const SourceFile& source : facts.command.sources()) {
    bool is_at_start = has(invocation.sources(), source.path);
    for (const std::string& line : directives_in(source.text)) {
      const Strings words = split(line, "# \t(");
      const bool is_definition = words.size() > 1 && is_one_of(words[0], {"define", "undef"});
      is_at_start = is_at_start && (is_definition || has(words, "pragma")) && !line.ends_with('\\');
      if (!is_definition || !any(headers, [&](const std::string& header) { return configures(words[1], header); })) {
        continue;
      }
      // g++ defines it in any case.
      if (words[1] == "_GNU_SOURCE" && !invocation.sources().front().ends_with(".c")) continue;
      // Each source of a command that cannot be split would get the line.
      const bool can_be_repeated = invocation.sources().size() == 1 || invocation.has_several_steps();
      if (is_at_start && can_be_repeated) {
        found.lines += fmt::format("#undef {}\n{}\n", words[1], line);
      } else {
        add_once(found.elsewhere, words[1]);
      }
    }
  }
  return found;
}

std::string write_header(const std::string& text, const Facts& facts) {
  return facts.trials.make_overlay({.files = {{"nvcc_shim_includes.h", text}}}) + "/nvcc_shim_includes.h";
}

/// A header brings macros that the source did not ask for, and a type may depend on one, as through #ifndef PATH_MAX.
/// Those that it did ask for are undefined again, so that they read the same in both texts.
Strings types_changed_by(std::string text, const Strings& names, std::string_view preprocessed, const Facts& facts) {
  for (const std::string& name : names) {
    if (!contains(name, "::")) text += fmt::format("#undef {}\n", name);
  }
  const CommandChange change{.support = {"-include", write_header(text, facts)}};
  return own_types_that_differ(preprocessed, facts.trials.preprocess(change));
}

}  // namespace

EarlyInclude include_early(const Strings& headers, const Strings& names, std::string_view preprocessed,
                           const Invocation& invocation, const Facts& facts) {
  const Configuration configuration = find_configuration(headers, invocation, facts);
  std::string text = configuration.lines;
  for (const std::string& header : headers) text += fmt::format("#include <{}>\n", header);
  EarlyInclude include{.file = write_header(text, facts)};
  if (!configuration.elsewhere.empty()) {
    include.doubts.push_back(
        fmt::format("the project defines {}, which that would then precede", listing(configuration.elsewhere)));
  }
  if (!source_meets_other_files(facts)) return include;
  if (const Strings changed = types_changed_by(text, names, preprocessed, facts); !changed.empty()) {
    include.doubts.push_back(
        fmt::format("that changes the definition of {}, so other files could not share it", listing(changed)));
  }
  return include;
}

}  // namespace nvcc_shim
