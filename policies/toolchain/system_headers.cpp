#include "policies/toolchain/system_headers.h"

#include <algorithm>

#include "policies/common.h"
#include "policies/toolchain/c_library.h"
#include "policies/toolchain/compiler_choice.h"

namespace nvcc_shim {
namespace {

bool is_in_system_header(const Match& error) {
  return contains_any(error.diagnostic.location.file,
                      {"/usr/include/", "/include/c++/", "/lib/gcc/", "/lib64/gcc/", "/lib/clang/"});
}

/// Those of the C++ library and of the compiler, which have no directory and no suffix but for the intrinsics.
Strings standard_headers_in(const std::vector<SourceFile>& sources) {
  Strings headers;
  for (const SourceFile& source : sources) {
    for (const std::string& line : split(source.text, "\n")) {
      if (!trim(line).starts_with('#') || !contains(line, "include")) continue;
      const std::string name(before(after(line, "<"), ">"));
      const bool is_standard = !name.empty() && !contains_any(name, {".", "/", " "});
      if (is_standard || name.ends_with("intrin.h")) add_once(headers, name);
    }
  }
  std::sort(headers.begin(), headers.end());
  return headers;
}

/// The names that such a header is for start with one underscore, as _tile_loadd and _mm256_add_ps.
bool uses_intrinsics_of(const std::string& header, const Facts& facts) {
  const auto is_used = [&](const std::string& word) {
    return word.size() > 2 && word[0] == '_' && word[1] >= 'a' && word[1] <= 'z' && sources_mention(facts, {word});
  };
  Strings defined;
  for (const std::string& line : split(header, "\n")) {
    // A definition starts its line. The intrinsics that it calls may be those of other headers.
    add_once(defined, std::string(before(before(line.starts_with("#define ") ? after(line, " ") : line, "("), " ")));
  }
  return any(defined, is_used);
}

}  // namespace

std::optional<UnparsableHeader> find_unparsable_header(const Invocation& invocation, const Facts& facts,
                                                       const Diagnostics& failure) {
  const std::vector<Match> errors = those_where(errors_in(failure), is_in_system_header);
  if (errors.empty() || invocation.cuda_sources().empty()) return std::nullopt;

  Strings flags = toolchain_flags(invocation);
  for (const Argument& argument : invocation.arguments) {
    const bool skips_check = option_name(argument.argv[0]) == "-allow-unsupported-compiler";
    if (argument.option == Option::HostCompiler || skips_check) append(flags, argument.argv);
  }
  // The clash with the C library is no fault of the compiler's, and may come with one.
  const std::string overlay = math_header_overlay(invocation, facts, failure);
  if (!overlay.empty()) return std::nullopt;
  for (const Repair& repair : facts.command.applied()) {
    const auto* change = std::get_if<CommandChange>(&repair.action);
    if (change == nullptr || repair.scope != Scope::Machine) continue;
    for (const std::string& dir : change->header_overlays) flags.insert(flags.begin(), "-I" + dir);
  }

  for (const Strings& headers : {Strings{}, standard_headers_in(facts.command.sources())}) {
    const std::vector<Match> own = errors_in(Diagnostics(facts.trials.try_toolchain({flags, headers})));
    const Match* same = first_where(errors, [&](const Match& error) {
      return any(own, [&](const Match& other) { return other.diagnostic.location == error.diagnostic.location; });
    });
    if (same != nullptr) return UnparsableHeader{same->diagnostic.location.file, headers};
  }
  return std::nullopt;
}

Strings flags_to_skip_intrinsics(const Facts& facts, const Diagnostics& failure) {
  Strings files;
  for (const Match& error : those_where(errors_in(failure), is_in_system_header)) {
    add_once(files, error.diagnostic.location.file);
  }
  Strings flags;
  for (const std::string& file : files) {
    const std::string header = file.ends_with("intrin.h") ? facts.machine.read(file) : "";
    const std::string guard(trim(before(after(header, "\n#define "), "\n")));
    if (guard.empty() || !contains(header, "#ifndef " + guard) || uses_intrinsics_of(header, facts)) return {};
    flags.push_back("-D" + guard);
  }
  return flags;
}

}  // namespace nvcc_shim
