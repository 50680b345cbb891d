// Names whose headers used to come in through other headers.
#include "base/tokenizer.h"
#include "policies/source/header_index.h"
#include "policies/source/unknown_names.h"

namespace nvcc_shim {
namespace {

/// Without the toolkit at hand, a log can be read only for these.
bool is_well_known(const Match& match) {
  const std::string name = match.captures.back();
  if (match.captures.size() == 1) {
    // A log may have lost its capitals.
    const bool is_limit = starts_with_any(lower(name), {"flt_m", "dbl_m", "flt_eps", "dbl_eps"});
    return !is_warning(match) && contains(name, "_") && (is_limit || !find_in_c_library(name).header.empty());
  }
  if (match.subject() == "std") return !find_in_standard_library(name).header.empty() && name != "optional";
  return match.subject() == "thrust" &&
         is_one_of(name, {"sort", "sort_by_key", "unique", "device", "host_vector", "remove_if"});
}

constexpr Cause kNotIncluded{.id = "header-not-included",
                             .summary = "the source uses a name whose header used to come in through another",
                             .patterns = {"identifier '{}' is undefined", "error: '{}' was not declared",
                                          "error: '{}' does not name a type", "namespace '{}' has no member '{}'"},
                             .sample = "a.cu(2): error: identifier \"FLT_MAX\" is undefined",
                             .fix = {"include the header that declares it"},
                             .accepts = is_well_known,
                             .describe = [](const Strings& captures) { return join(captures, "::"); }};

/// A variable that the source forgot to declare may well be called `count` or `time`.
bool is_called(const Match& match, const Facts& facts) {
  const std::string statement = statement_at(match.diagnostic.location, facts);
  const std::vector<Token> tokens = tokenize(statement);
  bool is_there = false;
  for (size_t index = 0; index + 1 < tokens.size(); ++index) {
    if (tokens[index].text != match.subject()) continue;
    if (is_one_of(tokens[index + 1].text, {"(", "<", ":"})) return true;
    is_there = true;
  }
  return !is_there;  // it then comes from a macro
}

Strings headers_for(const Match& match, const Facts& facts) {
  const std::string name = match.subject();
  std::vector<Declaration> found = {find_in_toolkit(name)};
  if (name.starts_with("std::")) {
    found = {find_in_standard_library(before(after(name, "::"), "::"))};
  } else if (starts_with_any(name, {"thrust::", "cub::"})) {
    found = {find_in_cccl(name, facts)};
  } else if (!contains(name, "::")) {
    found.push_back(find_in_c_library(name));
    if (found.back().header.empty() && uses_namespace(facts, "std")) found.push_back(find_in_standard_library(name));
    for (const std::string library : {"thrust", "cub"}) {
      if (uses_namespace(facts, library)) found.push_back(find_in_cccl(fmt::format("{}::{}", library, name), facts));
    }
    std::erase_if(found, [&](const Declaration& one) { return one.is_function && !is_called(match, facts); });
  }
  Strings headers;
  for (const Declaration& declaration : found) {
    if (!declaration.header.empty()) headers.push_back(declaration.header);
  }
  return headers;
}

/// What the compiler had read when it came to that line. All of the text if the line is not in it.
std::string_view read_before(const Location& location, std::string_view preprocessed) {
  std::string_view file;
  int number = 0;
  for (std::string_view rest = preprocessed; !rest.empty(); rest = after(rest, "\n")) {
    const std::string_view line = before(rest, "\n");
    if (line.starts_with("# ")) {
      number = leading_number(line.substr(2));
      file = before(after(line, "\""), "\"");
    } else if (number++ >= location.line && file == location.file) {
      return {preprocessed.data(), rest.data()};
    }
  }
  return preprocessed;
}

/// The name is then missing for another reason, such as the standard.
bool is_already_read(const std::string& header, std::string_view preprocessed) {
  // nvcc reads it for device code alone, and it may be read any number of times.
  if (header == "assert.h") return false;
  std::string dir;
  if (!contains(header, "/")) {
    dir = contains(header, ".") ? "include" : fmt::format("c++/{}", before(after(preprocessed, "/c++/"), "/"));
  }
  return contains(preprocessed, fmt::format("{}/{}\"", dir, header));
}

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

struct Configuration {
  std::string lines;  // that stand before all else in the source, and so can be repeated before the headers
  Strings elsewhere;  // the macros that do not
};

Configuration find_configuration(const Strings& headers, const Invocation& invocation, const Facts& facts) {
  Configuration found;
  for (const SourceFile& source : facts.command.sources()) {
    bool is_at_start = has(invocation.sources(), source.path);
    for (const std::string& line : split(replace_all(source.text, "\ufeff", ""), "\r\n")) {
      if (!trim(line).starts_with('#')) continue;
      const Strings words = split(line, "# \t(");
      const bool is_definition = words.size() > 1 && is_one_of(words[0], {"define", "undef"});
      is_at_start = is_at_start && (is_definition || has(words, "pragma")) && !line.ends_with('\\');
      if (!is_definition || !any(headers, [&](const std::string& header) { return configures(words[1], header); })) {
        continue;
      }
      // g++ defines it in any case.
      if (words[1] == "_GNU_SOURCE" && !invocation.sources().front().ends_with(".c")) continue;
      if (is_at_start) {
        found.lines += fmt::format("#undef {}\n{}\n", words[1], line);
      } else {
        add_once(found.elsewhere, words[1]);
      }
    }
  }
  return found;
}

// The header comes before the source's first line. That would be wrong where the source configures it with a macro.
Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (invocation.sources().empty() || invocation.tool == Tool::Ptxas) return {};
  Finding finding{.cause = &kNotIncluded};
  Strings headers;
  Strings described;
  std::optional<std::string> preprocessed;
  for (const Match& match : unknown_names(failure, facts)) {
    for (const std::string& header : headers_for(match, facts)) {
      if (has(headers, header)) continue;
      if (!preprocessed) preprocessed = facts.trials.preprocess({});
      if (is_already_read(header, read_before(match.diagnostic.location, *preprocessed))) {
        if (invocation.sources().size() > 1) return ask_for_objects("another source may have read that header");
        continue;
      }
      const bool is_of_toolkit = !find_in_toolkit(match.subject()).header.empty();
      if (is_of_toolkit && !contains(*preprocessed, "/vector_types.h\"")) continue;
      if (headers.empty()) finding.location = match.diagnostic.location;
      headers.push_back(header);
      described.push_back(fmt::format("{} (in <{}>)", match.subject(), header));
    }
  }
  if (headers.empty()) return {};

  const Configuration configuration = find_configuration(headers, invocation, facts);
  std::string text = configuration.lines;
  Strings names;
  for (const std::string& header : headers) {
    text += fmt::format("#include <{}>\n", header);
    names.push_back(fmt::format("<{}>", header));
  }
  const std::string file =
      facts.trials.make_overlay({.files = {{"nvcc_shim_includes.h", text}}}) + "/nvcc_shim_includes.h";
  if (invocation.has_flag(file)) return decline("those headers have not helped");
  finding.evidence = "the source lacks the header for " + listing(described);
  finding.repair = for_this_source(invocation, {.support = {"-include", file}});
  finding.repair->description = "include " + listing(names);
  finding.fix = fmt::format("include {} in {}", listing(names), finding.location.file);
  if (!configuration.elsewhere.empty()) {
    finding.repair->confidence = Confidence::Guess;
    finding.remarks = {
        fmt::format("the project defines {}, which that would then precede", listing(configuration.elsewhere))};
  }
  return {finding};
}

}  // namespace

Policy missing_includes_policy() {
  return {
      .name = "missing-includes",
      .trigger = "Code uses a name of the standard library, the toolkit, Thrust or CUB without its header.",
      .action =
          "Includes the header before the source; under `run`, in host compiles too. That is a guess if the project "
          "configures the header with a macro, other than at the top of the source.",
      .example = {"nvcc -c a.cu", &kNotIncluded, "include <float.h>"},
      .causes = {&kNotIncluded},
      .recover = recover};
}

}  // namespace nvcc_shim
