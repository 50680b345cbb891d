// Relocatable device code, for exactly the files that need it.
#include <functional>
#include <map>

#include "nvcc_shim/source_text.h"
#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr std::string_view kCMakeFix = "set_target_properties(<target> PROPERTIES CUDA_SEPARABLE_COMPILATION ON)";
constexpr std::string_view kNsightFix =
    "Properties > Build > Settings > CUDA > Device linker mode: Separate compilation";

constexpr Fixes kSharedCodeFix{
    "compile the files that use and define it with -rdc=true (or -dc), and link with nvcc", kCMakeFix,
    "Properties > CUDA C/C++ > Common > Generate Relocatable Device Code: Yes (-rdc=true)", kNsightFix};

constexpr Fixes kDeviceRuntimeFix{
    "compile with -rdc=true (or -dc) for compute capability 3.5 or later, and link with nvcc and -lcudadevrt",
    "set_target_properties(<target> PROPERTIES CUDA_SEPARABLE_COMPILATION ON), which gives -rdc=true and links "
    "cudadevrt; the architecture must be 3.5 or later",
    "Properties > CUDA C/C++ > Common > Generate Relocatable Device Code: Yes (-rdc=true); CUDA C/C++ > Device > Code "
    "Generation: compute_35,sm_35 (3.5) or later; Linker > Input > Additional Dependencies: cudadevrt.lib",
    "Properties > Build > Settings > CUDA > Device linker mode: Separate compilation (-rdc=true), with GPU code for "
    "3.5 "
    "or later; add cudadevrt under NVCC Linker > Libraries"};

constexpr Cause kDeviceLaunch{
    .id = "device-launch",
    .summary = "device code launches a kernel, which needs relocatable device code",
    .patterns = "kernel launch from __device__ or __global__ functions requires separate compilation",
    .fix = kDeviceRuntimeFix};

constexpr Cause kDeviceRuntimeCall{
    .id = "device-runtime-call",
    .summary = "device code calls the device runtime, which needs relocatable device code",
    .patterns = "unresolved extern function '{}'",
    .fix = kDeviceRuntimeFix,
    .accepts = [](const Match& match) { return is_device_runtime(match.subject); }};

constexpr Cause kSharedFunction{
    .id = "shared-device-code",
    .summary = "device code uses a definition from another file, which needs relocatable device code",
    .patterns =
        "unresolved extern function '{}'\n"
        "unresolved extern variable '{}'\n"
        "cannot take address of function '{}'\n"
        "external calls are not supported (found non-inlined call to {})",
    .fix = kSharedCodeFix,
    .accepts = [](const Match& match) { return !is_device_runtime(match.subject); }};

constexpr Cause kInlineVariable{
    .id = "inline-device-variable",
    .summary = "an inline device variable is shared between files, which needs relocatable device code",
    .patterns = "variable must have internal linkage when the program is compiled in whole program mode",
    .fix = kSharedCodeFix};

constexpr Cause kExternVariable{
    .id = "extern-device-variable",
    .summary = "without relocatable device code, each file gets its own copy of an extern device variable",
    .patterns = "extern declaration of the entity {} is treated as a static definition",
    .fix = kSharedCodeFix};

constexpr Cause kUndefined{
    .id = "undefined-device-symbol",
    .summary = "no relocatable object of the device link defines a device symbol",
    .patterns = "undefined reference to '{}' in '",
    .fix =
        {"define it as __device__ in a file that is compiled with -rdc=true and linked as an object or static library",
         "define it as __device__ in a source of this target or of a STATIC library, with CUDA_SEPARABLE_COMPILATION "
         "ON"},
    .accepts = [](const Match& match) { return is_from_nvlink(match) && !is_device_runtime(match.subject); }};

constexpr Cause kDefinedTwice{
    .id = "duplicate-device-symbol",
    .summary = "a device symbol is defined twice",
    .patterns = "multiple definition of '{}' in '{}', first defined in '{}'",
    .fix = {"to share it, define it in one file and declare it extern in the header (or make it inline); for a copy in "
            "each file, make it static"},
    .describe = [](const std::string& subject) {
      const Words parts = split(subject, "\n");
      return demangle(parts.at(0)) + " (in " + parts.at(2) + " and " + parts.at(1) + ")";
    }};

constexpr Cause kInSharedLibrary{
    .id = "device-code-in-shared-library",
    .summary = "device code cannot be linked across the boundary of a shared library",
    .fix = {"build the library as a static archive (.a), or move the definition into a header",
            "make the library STATIC, or move the definition into a header"}};

constexpr Cause kNoRecipe{
    .id = "no-recipe",
    .summary = "an object needs relocatable device code, and the shim cannot compile it again",
    .fix = {"delete the object and build it again through the shim (with CCACHE_RECACHE=1 if ccache runs the shim; "
            "better, let the shim run the cache: NVCC_SHIM_LAUNCHER=ccache or sccache)"}};

constexpr Cause kHarmfulMerge{
    .id = "harmful-merge",
    .summary = "relocatable device code would merge definitions that are now private to each file",
    .fix = {"make the definitions static, or rename one of them"}};

constexpr Cause kSuspectVariable{
    .id = "unchecked-device-variable",
    .summary =
        "two objects have a device variable of one name, and the shim cannot tell whether it is meant to be shared",
    .fix = kNoRecipe.fix};

// Compiles

Finding relocation(Finding finding, const Invocation& invocation) {
  const Words sources = invocation.cuda_sources();
  if (finding.location.file.empty() && sources.size() == 1) finding.location.file = sources.front();
  finding.verdict = Verdict::Repair;
  finding.repair = "compile " + listing(sources) + " with -rdc=true";
  finding.change = {.files = sources, .add = {"-rdc=true"}};
  for (const size_t index : invocation.find({Option::Rdc})) {
    if (invocation.arguments[index].value == "false") append(finding.change.remove, invocation.arguments[index].words);
  }
  finding.edits = {edit::Relocate{}};
  return finding;
}

Finding unresolved_in(const Symbols& undefined) {
  std::vector<Match> matches;
  const bool only_runtime = all(undefined, is_device_runtime);
  for (const std::string& symbol : undefined) {
    if (is_device_runtime(symbol) == only_runtime) matches.push_back({symbol});
  }
  return finding_from(only_runtime ? kDeviceRuntimeCall : kSharedFunction, matches, Verdict::Repair);
}

Findings compile_evidence(const Failure& failure) {
  Findings findings = explain(failure, {&kDeviceLaunch, &kDeviceRuntimeCall, &kSharedFunction, &kInlineVariable});
  // The front end makes an extern declaration a definition. The host compiler then rejects a second one, or a
  // constant without a value.
  constexpr Cause kRedefinition{
      .patterns =
          "error: redefinition of '{}'\nerror: conflicting declaration '{}'\n"
          "error: uninitialized '{}'\nerror: uninitialized const '{}'\nobject of const type '{}'"};
  auto matches = failure.mentions("detected in the compilation") ? failure.matches(kExternVariable)
                                                                 : failure.matches(kRedefinition);
  if (failure.mentions("detected in the compilation")) {
    std::erase_if(matches, [](const Match& match) { return !contains(match.lead, "error"); });
  }
  if (!matches.empty()) findings.push_back(finding_from(kExternVariable, matches, Verdict::Explain));
  return findings;
}

Findings recover_compile(const Invocation& invocation, const Failure& failure) {
  const bool compiles_cuda = invocation.tool == Tool::Ptxas || !invocation.cuda_sources().empty();
  if (!compiles_cuda || invocation.is_relocatable()) return {};
  Findings evidence = compile_evidence(failure);
  if (evidence.empty()) return {};
  if (invocation.has_several_steps()) return build_apart();
  if (invocation.phase() == Phase::Compile) return {relocation(evidence.front(), invocation)};
  evidence.resize(1);
  evidence.front().remarks = {"the shim does not add it here, since no link follows that could complete the code"};
  if (invocation.tool == Tool::Ptxas) evidence.front().fix = "give ptxas -c, and link its output with nvlink";
  return evidence;
}

bool may_share_variables(const std::vector<DeviceSymbols>& files) {
  std::map<std::string, int> holders;
  for (const DeviceSymbols& file : files) {
    for (const std::string& name : file.variables) ++holders[name];
  }
  const auto is_suspect = [&](const std::string& name) { return holders[name] > 1 && may_be_shared(name); };
  return any(files, [&](const DeviceSymbols& file) { return any(file.blank, is_suspect); });
}

Findings audit(const Invocation& invocation, Facts& facts, const Diagnostics& /*diagnostics*/) {
  if (invocation.cuda_sources().empty() || invocation.has(Option::Dryrun)) return {};
  const bool several = invocation.has_several_steps();
  const bool links_others = invocation.find({Option::Input, Option::Library}).size() > 1;
  if (several && invocation.links() && links_others && may_share_variables(facts.built_code())) return build_apart();

  // Only ptxas checks calls, and it does not run for a target without machine code.
  const std::vector<Target> targets = named_targets(invocation);
  const bool is_unchecked = any(targets, [&](const Target& target) {
    return !any(targets, [&](const Target& same) {
      return same.front == target.front && any(same.codes, std::mem_fn(&Arch::is_machine));
    });
  });
  if (!is_unchecked || invocation.is_relocatable() || invocation.has(Option::ExtensibleWholeProgram)) return {};
  if (!several && invocation.phase() != Phase::Compile) return {};
  for (const DeviceSymbols& code : facts.built_code()) {
    if (!code.undefined.empty())
      return several ? build_apart() : Findings{relocation(unresolved_in(code.undefined), invocation)};
  }
  return {};
}

// Prediction

Edits predict(const Invocation& invocation, Facts& facts) {
  if (invocation.phase() != Phase::Compile || invocation.cuda_sources().size() != 1 || invocation.has_several_steps() ||
      invocation.is_relocatable() || invocation.has(Option::Dryrun) || invocation.has(Option::ExtensibleWholeProgram)) {
    return {};
  }
  return facts.was_repaired_before(kSharedFunction) || seems_to_call_out(facts.sources()) ? Edits{edit::Relocate{}}
                                                                                          : Edits{};
}

/// A kernel reaches a function that the file lacks, and would have without -rdc too.
Findings confirm(const Invocation& /*invocation*/, Facts& facts) {
  if (facts.built_code().size() != 1 || facts.compiled_text_mentions("RDC")) return {};
  const Symbols& called = facts.built_code().front().called;
  return all(called, is_device_runtime) ? Findings{} : Findings{relocation(unresolved_in(called), facts.requested())};
}

// Links

Finding explain_obstacle(const Obstacle& obstacle) {
  using enum Obstacle::Kind;
  const std::string name = demangle(obstacle.symbol);
  const std::string files = listing(obstacle.files);
  const std::string use = obstacle.user + " uses " + name + " in device code";
  const Verdict verdict = obstacle.silent ? Verdict::Refuse : Verdict::Explain;
  switch (obstacle.kind) {
    case DefinedNowhere:
      return {
          &kUndefined,
          verdict,
          {},
          use + ", and no file of this link defines it",
          {},
          files.empty() ? Words{} : Words{"the shim could not look into " + files + "; rebuild them through the shim"}};
    case HostOnly:
      return {.cause = &kUndefined,
              .verdict = verdict,
              .evidence = use + ", but " + files + " defines it only for the host",
              .fix = "mark its definition __host__ __device__, in a file that nvcc compiles as CUDA (.cu, or -x cu)"};
    case InSharedLibrary:
      return {&kInSharedLibrary,
              verdict,
              {},
              use + ", but it is inside " + files + ", and " + std::string(kInSharedLibrary.summary)};
    case NoTwin:
      return {&kNoRecipe,
              verdict,
              {},
              files + " must be compiled again with -rdc=true to share " + name + ", but " + obstacle.detail};
    case DefinedTwice:
      return {&kDefinedTwice,
              Verdict::Refuse,
              {},
              files + " each define " + name + ", so they cannot share one device link"};
    case BodiesDiffer:
      return {&kHarmfulMerge,
              Verdict::Refuse,
              {},
              files + " need relocatable device code, but define " + name +
                  " differently, and a device link would silently keep only one"};
    case UsesLocalState:
      return {&kHarmfulMerge,
              Verdict::Refuse,
              {},
              files + " need relocatable device code, but each has a " + name + " that uses its own file's " +
                  obstacle.detail + ", and a device link would silently keep only one"};
    case MaybeInSharedLibrary:
      return {&kInSharedLibrary,
              Verdict::Warn,
              {},
              use + " and has a private copy of it; " + files + " has a variable of that name, but " +
                  std::string(kInSharedLibrary.summary)};
    case UnsettledExtern: break;
  }
  return {&kSuspectVariable,
          Verdict::Warn,
          {},
          obstacle.user + " and " + files + " both have a device variable " + name +
              "; if one declares it extern, it is not shared",
          {},
          {"the shim cannot check " + obstacle.user + ", since " + obstacle.detail}};
}

Finding use_twins(const std::vector<TwinPlan::Twin>& twins) {
  const TwinPlan::Twin& first = twins.front();
  Finding finding{.cause = first.is_variable ? &kExternVariable : &kSharedFunction,
                  .evidence = first.user + " uses " + demangle(first.symbol) + " from " + first.definer +
                              ", which needs relocatable device code in both",
                  .change = {.add = {"-rdc=true"}},
                  .edits = {edit::UseTwins{}}};
  for (const TwinPlan::Twin& twin : twins) add_once(finding.change.files, twin.source);
  finding.repair =
      "link " + listing(finding.change.files) + " compiled again with -rdc=true; your objects are unchanged";
  Words all_files = finding.change.files;
  for (const TwinPlan::Twin& twin : twins) add_once(all_files, twin.user);
  finding.fix = "compile " + listing(all_files) + " with -rdc=true (or -dc), and link with nvcc";
  return finding;
}

/// Where the host link will be seen, a -dlink is left to it: only there are all objects in sight.
bool is_the_shims_link(const Invocation& invocation, Facts& facts) {
  if (invocation.tool == Tool::HostCompiler || invocation.has(Option::Dryrun) || !invocation.sources().empty())
    return false;
  return invocation.links() || (invocation.phase() == Phase::DeviceLink && !facts.sees_host_link());
}

Findings link_findings(const Invocation& invocation, const TwinPlan& plan, const Failure* failure) {
  Findings findings;
  constexpr size_t kMostObstacles = 5;
  for (const Obstacle& obstacle : plan.obstacles) {
    Finding finding = explain_obstacle(obstacle);
    // nvlink drops code that no kernel reaches, so a missing symbol matters only if it says so.
    const bool matters =
        finding.verdict != Verdict::Explain || (failure != nullptr && names_symbol(*failure, obstacle.symbol));
    const auto is_repeat = [&](const Finding& other) { return other.evidence == finding.evidence; };
    if (matters && findings.size() < kMostObstacles && !any(findings, is_repeat))
      findings.push_back(std::move(finding));
  }
  const auto is_missed = [&](const TwinPlan::Twin& twin) {
    return failure == nullptr || names_symbol(*failure, twin.symbol);
  };
  if (!any(plan.twins, is_missed)) return findings;
  findings.push_back(use_twins(plan.twins));
  if (invocation.phase() == Phase::DeviceLink) {
    findings.back().remarks = {
        "the host link needs the same copies: let the shim see it, with `nvcc-shim run -- COMMAND`"};
  }
  return findings;
}

Findings review(const Invocation& invocation, Facts& facts) {
  if (!invocation.links()) return {};
  if (invocation.has_several_steps()) return facts.links_repaired_objects() ? build_apart() : Findings{};
  return link_findings(invocation, facts.twin_plan(false), nullptr);
}

Findings recover(const Invocation& invocation, Facts& facts, const Failure& failure) {
  Findings findings = recover_compile(invocation, failure);
  if (!findings.empty()) return findings;
  if (link_lacks_symbols(failure) && invocation.links() && invocation.has_several_steps()) return build_apart();
  if (link_lacks_symbols(failure) && is_the_shims_link(invocation, facts)) {
    findings = link_findings(invocation, facts.twin_plan(true), &failure);
  }
  const auto is_told = [](const Finding& finding) { return finding.cause == &kDefinedTwice; };
  const bool was_told = invocation.links() && !invocation.has_several_steps() &&
                        failure.mentions("multiple definition") &&
                        any(link_findings(invocation, facts.twin_plan(false), nullptr), is_told);
  if (!was_told) append(findings, explain(failure, {&kDefinedTwice}));
  return findings;
}

}  // namespace

Policy rdc_policy() {
  return {
      .name = "rdc",
      .trigger =
          "Device code launches a kernel, calls the device runtime, or uses a function or variable of another file.",
      .action =
          "Compiles the file that needs it with -rdc=true. At the link, compiles the files that it uses again "
          "with -rdc=true and links those copies. Other files keep whole-program compilation.",
      .causes = {&kDeviceLaunch, &kDeviceRuntimeCall, &kSharedFunction, &kInlineVariable, &kExternVariable, &kUndefined,
                 &kDefinedTwice, &kInSharedLibrary, &kNoRecipe, &kHarmfulMerge, &kSuspectVariable},
      .review = review,
      .recover = recover,
      .audit = audit,
      .predict = predict,
      .confirm = confirm};
}

}  // namespace nvcc_shim
