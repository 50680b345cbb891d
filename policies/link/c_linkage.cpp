// Calls between C or Fortran and .cu files, whose names nvcc mangles as C++.
#include <fmt/core.h>

#include "base/signatures.h"
#include "policies/common.h"

namespace nvcc_shim {
namespace {

bool is_from_cuda_file(const Match& match) {
  return contains_any(lower(match.diagnostic.location.file), {".cudafe", ".cu", "tmpxft"});
}

bool is_plain_c_name(const std::string& subject) {
  const std::string name = lower(subject.substr(subject.starts_with('_') ? 1 : 0));
  return all(name, is_name_char) && name != "main" && !is_runtime_function(name) && !is_driver_function(subject) &&
         !is_one_of(name.substr(0, name.size() - (name.ends_with('f') ? 1 : 0)),
                    {"sqrt", "pow", "exp", "log", "log2", "log10", "sin", "cos", "tan", "atan2", "floor", "ceil",
                     "round", "fmod", "operator", "void", "vtable"}) &&
         !starts_with_any(name, {"_", "dlopen", "dlsym", "pthread_", "shm_", "sem_", "cublas", "cufft", "curand",
                                 "cusparse", "cusolver", "cudnn", "nvrtc", "nvtx", "nvml"});
}

constexpr Cause kCallsCuda{
    .id = "c-calls-cuda",
    .summary = "C or Fortran code calls a function that a .cu file may define under its C++ name",
    .patterns = kUndefinedSymbol,
    .sample =
        "$ nvcc main.o add.o\n"
        "main.c:(.text+0xa): undefined reference to `add'",
    .fix = {R"(declare the function extern "C" in the .cu file, or in its header inside #ifdef __cplusplus)"},
    .accepts =
        [](const Match& match) {
          return is_plain_c_name(match.subject()) && !is_from_nvlink(match) && !is_from_cuda_file(match);
        },
    .holds = [](const LogContext& context) { return context.mentions_cuda_source && context.mentions_c_source; }};

constexpr Cause kCallsC{
    .id = "cuda-calls-c",
    .summary = "a .cu file calls a function under its C++ name, which a C file does not define",
    .patterns = kUndefinedSymbol,
    .sample =
        "$ gcc -c sum.c && nvcc main.o sum.o\n"
        "tmpxft_00001827_00000000-6_main.cudafe1.cpp:(.text+0x38): undefined reference to `sum(int)'",
    .fix = {R"(declare the function extern "C" where the .cu file sees it: extern "C" { #include "header.h" })"},
    .accepts =
        [](const Match& match) {
          return contains(match.subject(), "(") && !contains_any(match.subject(), {"::", "<", "operator"}) &&
                 !is_from_nvlink(match);
        },
    .holds = [](const LogContext& context) { return context.mentions_cuda_source && context.mentions_c_source; }};

struct Candidate {
  std::string symbol;
  const HostFile* file;
};

/// A function at global scope that is no template, and whose parameters mean the same to C.
bool has_c_signature(const std::string& symbol) {
  const std::string signature = demangle(symbol);
  const std::string_view parameters = after(signature, "(");
  return before(signature, "(") == unqualified_name(symbol) && !parameters.empty() &&
         !contains_any(parameters, {"&", "::", "<"});
}

std::vector<Candidate> candidates_for(const Unresolved& missing, const std::vector<HostFile>& files) {
  const bool wants_cxx = is_mangled(missing.symbol);
  const std::string name = unqualified_name(missing.symbol);
  const std::string fortran_name = name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
  std::vector<Candidate> candidates;
  for (const HostFile& file : files) {
    // A forgotten function of the user's must not turn into the C library's of that name.
    if ((!file.is_cuda && !missing.user->is_cuda) || is_system_library(file.id.name)) continue;
    for (const std::string& symbol : file.callable) {
      if (!contains(symbol, fortran_name) || (!wants_cxx && !is_mangled(symbol))) continue;
      const bool is_new = !any(candidates, [&](const Candidate& other) { return other.symbol == symbol; });
      if (is_new && is_one_of(unqualified_name(symbol), {name, fortran_name})) candidates.push_back({symbol, &file});
    }
  }
  // Overloads that are all C++ are an ordinary mistake, and no matter of linkage.
  if (wants_cxx && all(candidates, [](const Candidate& candidate) { return is_mangled(candidate.symbol); })) return {};
  return candidates;
}

/// Why the two names may be two functions, or nothing.
std::string doubt_about(const Unresolved& missing, const Candidate& candidate, const Facts& facts) {
  const HostFile& caller = *missing.user;
  if (caller.undefined.contains(candidate.symbol) || caller.defined.contains(candidate.symbol)) {
    return fmt::format("{} names both, so they are two functions", caller.id.name);
  }
  const std::string library = facts.link.installed_library_with(missing.symbol);
  if (library.empty()) return "";
  return fmt::format("{} also has {}; if that is the one meant, link that library", library, demangle(missing.symbol));
}

struct Comparison {
  std::string difference;
  std::string unknown;  // what could not be compared, as a remark
};

/// A mangled name tells the parameters of the C++ side. All else is known only from debug information.
Comparison compare_signatures(const Unresolved& missing, const Candidate& candidate, const Facts& facts) {
  const Candidate caller{missing.symbol, missing.user};
  const Candidate& cxx = is_mangled(missing.symbol) ? caller : candidate;
  const Candidate& c = is_mangled(missing.symbol) ? candidate : caller;
  const auto lacks_information = [](std::string_view what, const Candidate& side) {
    return fmt::format("the {} could not be compared, as {} has no debug information for it; check them", what,
                       side.file->id.name);
  };
  const std::optional<Signature> of_c = facts.trials.read_signature(c.file->id, c.symbol);
  if (!of_c) return {.unknown = lacks_information("signatures", c)};
  const Signature of_cxx = facts.trials.read_signature(cxx.file->id, cxx.symbol).value_or(signature_of(cxx.symbol));
  return {first_difference(*of_c, of_cxx), of_cxx.result ? "" : lacks_information("result types", cxx)};
}

Finding judge(const Unresolved& missing, const std::vector<Candidate>& candidates,
              const std::vector<Unresolved>& others, const Facts& facts) {
  const bool wants_cxx = is_mangled(missing.symbol);
  const Candidate& first = candidates.front();
  const std::string& cxx_symbol = wants_cxx ? missing.symbol : first.symbol;
  const auto is_overload = [&](const Unresolved& other) {
    return wants_cxx && other.symbol != missing.symbol && unqualified_name(other.symbol) == first.symbol;
  };
  Strings found;
  for (const Candidate& candidate : candidates) {
    found.push_back(fmt::format("{} in {}", demangle(candidate.symbol), candidate.file->id.name));
  }
  Finding finding{.cause = wants_cxx ? &kCallsC : &kCallsCuda,
                  .evidence = fmt::format("{} calls {} with {} linkage, but the link has only {}{}",
                                          missing.user->id.name, demangle(missing.symbol), wants_cxx ? "C++" : "C",
                                          listing(found), wants_cxx ? ", with C linkage" : ", with C++ linkage")};
  if (candidates.size() > 1 || any(others, is_overload) || !has_c_signature(cxx_symbol) ||
      unqualified_name(first.symbol) != unqualified_name(missing.symbol)) {
    finding.remarks = {
        "the shim binds only a sole candidate of the same name, at global scope, whose parameters C can pass"};
    return finding;
  }
  std::string doubt = doubt_about(missing, first, facts);
  const Comparison comparison = doubt.empty() ? compare_signatures(missing, first, facts) : Comparison{};
  if (!comparison.difference.empty()) {
    doubt = "by the debug information, the two signatures differ in " + comparison.difference;
  }
  if (!doubt.empty()) {
    finding.remarks = {"not bound: " + doubt};
    return finding;
  }

  finding.repair = Repair{Bind{{{missing.symbol, first.symbol}}}};
  if (!comparison.unknown.empty()) finding.remarks = {comparison.unknown};
  finding.fix =
      fmt::format("declare it where the C++ side sees it: extern \"C\" <result type> {};", demangle(cxx_symbol));
  return finding;
}

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (!invocation.links() || !link_lacks_symbols(failure)) return {};
  if (!any(facts.link.host_files(), &HostFile::is_cuda)) return decline("this link has no CUDA code");
  const std::vector<Unresolved> missing = unresolved_symbols(facts, failure);
  Findings findings;
  for (const Unresolved& symbol : missing) {
    // A C++ overload of log is not what a missing -lm means.
    if (facts.machine.is_in_c_library(symbol.symbol)) {
      append(findings, decline(symbol.symbol + " belongs to the C library"));
      continue;
    }
    const std::vector<Candidate> candidates = candidates_for(symbol, facts.link.host_files());
    if (candidates.empty()) {
      append(findings, decline(fmt::format("no file defines {} with the other linkage", demangle(symbol.symbol))));
    } else {
      findings.push_back(judge(symbol, candidates, missing, facts));
    }
  }
  return findings;
}

}  // namespace

Policy c_linkage_policy() {
  return {.name = "c-linkage",
          .trigger = R"(A link fails because C or Fortran and a .cu file call each other without extern "C".)",
          .action =
              "Binds the two names if there is exactly one candidate, at global scope, whose parameters C can pass. "
              "It does not if the caller names both, if debug information shows two signatures, or if an installed "
              "library has the name. Otherwise lists the candidates.",
          .example = {"nvcc main.o add.o", &kCallsCuda, "bind add to add(int*)"},
          .causes = {&kCallsCuda, &kCallsC},
          .recover = recover,
          .needs_objects = link_lacks_symbols};
}

}  // namespace nvcc_shim
