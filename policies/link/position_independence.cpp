// Code that is not position-independent, in an output that must be.
#include <fmt/core.h>

#include "base/wording.h"
#include "policies/common.h"

namespace nvcc_shim {
namespace {

constexpr Cause kNotPic{
    .id = "not-position-independent",
    .summary = "a shared library takes only objects that were compiled with -fPIC",
    .patterns = {"can not be used when making a shared object", "; recompile with -fpic"},
    .sample =
        "$ nvcc -c a.cu && g++ -shared a.o\n"
        "/usr/bin/ld: a.o: relocation R_X86_64_PC32 against symbol `stderr@@GLIBC_2.2.5' can not be used when making a "
        "shared object; recompile with -fPIC",
    .fix = {"give -Xcompiler -fPIC to every nvcc command for the library, its device link too, and -fPIC to gcc",
            "set POSITION_INDEPENDENT_CODE ON for the targets that go into the library"},
    .holds = [](const LogContext& log) { return log.mentions_cuda_source; }};
constexpr Cause kNotPie{
    .id = "not-fit-for-pie",
    .summary = "the compiler links position-independent programs, and an input was compiled for fixed addresses",
    .patterns = {"can not be used when making a pie object"},
    .sample =
        "$ nvcc main.cu libtable.a\n"
        "/usr/bin/ld: libtable.a(table.o): relocation R_X86_64_32 against `.rodata' can not be used when making a PIE "
        "object; recompile with -fPIE",
    .fix = {"compile that input again with -fPIC; or link with -no-pie, which nvcc takes as -Xcompiler -no-pie",
            "compile that input again with -fPIC; or target_link_options(<target> PRIVATE $<HOST_LINK:-no-pie>)"},
    .holds = [](const LogContext& log) { return log.mentions_cuda_source; }};

bool is_about_relocations(const Diagnostics& failure) {
  return failure.shows(kNotPic) || failure.shows(kNotPie) || failure.mentions("recompile with -fpic");
}

/// The last such flag counts.
bool asks_for_pic(const Strings& arguments) {
  bool is_pic = false;
  for (const std::string& flag : split(lower(join(arguments, " ")), " ,='\"")) {
    if (is_one_of(flag, {"-fpic", "-fno-pic", "-fpie", "-fno-pie"})) is_pic = flag == "-fpic";
  }
  return is_pic;
}

Strings arguments_of(const Invocation& invocation) {
  Strings arguments;
  for (const Argument& argument : invocation.arguments) append(arguments, argument.argv);
  return arguments;
}

bool is_blamed(const HostFile& file, const Diagnostics& failure) {
  return failure.mentions(lower(base_name(file.id.name)));
}

bool is_device_link(const HostFile& file) {
  return any(file.defined, [](const std::string& symbol) { return symbol.starts_with("__cudaRegisterLinkedBinary"); });
}

Finding with_pic(const std::string& subject, Repair repair) {
  return {.cause = &kNotPic,
          .evidence = fmt::format("{} goes into a shared library without -fPIC", subject),
          .repair = std::move(repair)};
}

// The linker stops at the first such object, so all whose recipes lack the flag are built again at once.
Findings recover_library(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  const Strings flags = host_option("-fPIC");
  const bool makes_objects = !invocation.sources().empty() || failure.mentions("_dlink.o");
  if (invocation.tool == Tool::Nvcc && makes_objects && !asks_for_pic(arguments_of(invocation))) {
    return {with_pic("what this command compiles", Repair{add_flags(flags)})};
  }
  if (invocation.has_several_steps()) return ask_for_objects("an input of the link is not position-independent");

  Rebuild rebuild{.flags = flags};
  std::vector<ObjectId> device_links;
  Strings out_of_reach;
  bool is_any_blamed = false;
  for (const HostFile& file : facts.link.host_files()) {
    if (file.is_shared || !file.is_linked) continue;
    const std::optional<Strings> recipe = file.is_cuda ? facts.link.flags_of(file.id) : std::nullopt;
    if (recipe && !asks_for_pic(*recipe)) {
      rebuild.objects.push_back(file.id);
      is_any_blamed = is_any_blamed || is_blamed(file, failure);
    }
    if (recipe || !is_blamed(file, failure)) continue;
    if (is_device_link(file)) {
      device_links.push_back(file.id);
    } else {
      out_of_reach.push_back(file.id.name);
    }
  }
  if (is_any_blamed) return {with_pic(listing(names_of(rebuild.objects)), Repair{rebuild})};
  // device-link then finds relocatable objects without one, and its own is position-independent.
  if (!device_links.empty()) {
    return {with_pic("the device link " + listing(names_of(device_links)),
                     Repair{DeviceLink{.faulty_links = device_links}})};
  }
  return {finding_from(kNotPic, matches_of(out_of_reach))};
}

// A program at a fixed address computes the same. It loses some hardening, which a build that says -pie has asked for.
Findings recover_program(const Invocation& invocation, const Facts& facts) {
  Finding finding = finding_from(kNotPie, {});
  // gcc tells the linker -pie by itself, and shows its own arguments in this variable.
  const std::string flags = join(arguments_of(invocation), " ");
  const std::string asked = invocation.tool == Tool::Nvcc ? flags : facts.machine.variable("COLLECT_GCC_OPTIONS");
  if (contains_any(flags, {"-static-pie", "--no-dynamic-linker", "-no-pie"})) return {finding};

  CommandChange change;
  if (invocation.tool == Tool::Nvcc) change = add_flags(host_option("-no-pie"));
  for (const Argument& argument : invocation.arguments) {
    if (invocation.tool == Tool::Linker && is_one_of(argument.argv[0], {"-pie", "--pie", "--pic-executable"})) {
      change.flags.push_back(substitute(argument, {"-no-pie"}));
    }
  }
  if (change.flags.empty()) return {finding};
  const bool is_asked_for = asked.empty() || has(split(asked, " ,='\""), "-pie");
  finding.repair = Repair{.action = change,
                          .confidence = is_asked_for ? Confidence::Guess : Confidence::Exact,
                          .description = "link with -no-pie"};
  finding.fix = kNotPie.fix.general;  // the -pie is gcc's own, and in no build file
  finding.remarks = {"the program's own code is then loaded at a fixed address, not at a random one"};
  return {finding};
}

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (!invocation.links() || !is_about_relocations(failure)) return {};
  if (is_link_without_cuda(invocation, facts)) return decline("this link has no CUDA code");
  const Strings words = split(join(arguments_of(invocation), " "), " ,='\"");
  const bool is_library = invocation.has(Option::Shared) || has(words, "-shared") || has(words, "--shared") ||
                          failure.mentions("making a shared object");
  return is_library ? recover_library(invocation, facts, failure) : recover_program(invocation, facts);
}

}  // namespace

Policy position_independence_policy() {
  return {.name = "position-independence",
          .trigger =
              "An object without -fPIC goes into a shared library, or one for fixed addresses into a "
              "position-independent program.",
          .action =
              "Links CUDA objects compiled again with -fPIC. Links such a program with -no-pie; that is a guess if the "
              "build says -pie.",
          .example = {"nvcc main.cu libtable.a", &kNotPie, "link with -no-pie"},
          .causes = {&kNotPic, &kNotPie},
          .recover = recover};
}

}  // namespace nvcc_shim
