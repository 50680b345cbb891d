#include "base/wording.h"

#include <fmt/core.h>

#include "base/overloaded.h"
#include "base/paths.h"
#include "base/symbols.h"
#include "base/targets.h"
#include "base/text.h"

namespace nvcc_shim {
namespace {

Strings sources_of(const UseTwins& step) {
  Strings sources;
  for (const UseTwins::Twin& twin : step.twins) add_once(sources, twin.source);
  return sources;
}

std::string describe_flags(const CommandChange& change, const Strings& sources) {
  Strings added;
  Strings removed;
  for (const Substitution& substitution : change.flags) {
    append(added, substitution.to);
    append(removed, substitution.from);
  }
  append(added, change.libraries);
  if (added.empty()) return removed.empty() ? "" : "drop " + shell_line(removed);
  if (!sources.empty()) {
    std::erase(added, "-c");  // which the verb says
    return fmt::format("compile {} with {}", listing(sources), shell_line(added));
  }
  if (removed.empty()) return "add " + shell_line(added);
  const bool names_target = starts_with_any(added.front(), {"-arch", "-gencode"});
  return names_target ? "build with " + join(added, " ") : "use " + shell_line(added);
}

std::string describe_change(const CommandChange& change, const Strings& sources) {
  Strings parts = {describe_flags(change, sources)};
  for (const std::string& program : change.program.to) parts.push_back("use " + program);
  for (const std::string& header : change.preincludes) parts.push_back("include the shim's " + base_name(header));
  for (const std::string& dir : change.header_overlays) {
    parts.push_back(fmt::format("supply the {} headers", base_name(dir)));
  }
  std::erase(parts, "");
  return listing(parts);
}

struct StepWording {
  std::string operator()(const UseTwins& step) const {
    return fmt::format("link {} compiled again with -rdc=true; your objects are unchanged", listing(sources_of(step)));
  }

  std::string operator()(const DeviceLink& step) const {
    const std::string faulty = listing(names_of(step.faulty_links));
    if (step.objects.empty()) return faulty.empty() ? "link" : "link without " + faulty;
    const std::string text =
        fmt::format("device-link {} for {}", listing(names_of(step.objects)), listing(names_of(step.archs)));
    return faulty.empty() ? text : fmt::format("{}, in place of {}", text, faulty);
  }

  std::string operator()(const RegisterEarly& step) const {
    return fmt::format("register the device code of {} before any constructor runs", listing(names_of(step.objects)));
  }

  std::string operator()(const Rebuild& step) const {
    return fmt::format("link {} compiled again with {}", listing(names_of(step.objects)), shell_line(step.flags));
  }

  std::string operator()(const Bind& step) const {
    Strings pairs;
    for (const auto& [missing, existing] : step.bindings) {
      pairs.push_back(fmt::format("{} to {}", demangle(missing), demangle(existing)));
    }
    return "bind " + listing(pairs);
  }

  std::string operator()(const Seal& /*step*/) const {
    return "device-link it by itself with libcudadevrt, so that any linker takes it";
  }

  std::string operator()(const Placeholder& /*step*/) const {
    return "write a placeholder, for the host link to complete";
  }
};

FlagChange flags_of_change(const CommandChange& change, const Strings& sources) {
  FlagChange flags{.files = sources, .add = change.program.to, .remove = change.program.from};
  for (const Substitution& substitution : change.flags) {
    append(flags.add, substitution.to);
    append(flags.remove, substitution.from);
  }
  // The shim gives these to ld, and a build gives them to a compiler.
  for (const std::string& arg : change.libraries) flags.add.push_back(arg.starts_with("-rpath") ? "-Wl," + arg : arg);
  return flags;
}

struct StepFlags {
  FlagChange operator()(const UseTwins& step) const { return {sources_of(step), {"-rdc=true"}}; }
  FlagChange operator()(const DeviceLink& step) const {
    return step.corrects_archs ? FlagChange{.add = link_flags(step.archs)} : FlagChange{};
  }
  FlagChange operator()(const Rebuild& step) const { return {names_of(step.objects), step.flags}; }
  FlagChange operator()(const RegisterEarly& /*step*/) const { return {}; }
  FlagChange operator()(const Bind& /*step*/) const { return {}; }
  FlagChange operator()(const Seal& /*step*/) const { return {}; }
  FlagChange operator()(const Placeholder& /*step*/) const { return {}; }
};

}  // namespace

std::string describe(const Repair& repair) {
  if (!repair.description.empty()) return repair.description;
  return std::visit(Overloaded{[&](const CommandChange& change) { return describe_change(change, repair.sources); },
                               [](const LinkStep& step) { return std::visit(StepWording{}, step); }},
                    repair.action);
}

FlagChange flag_change_of(const Repair& repair) {
  return std::visit(Overloaded{[&](const CommandChange& change) { return flags_of_change(change, repair.sources); },
                               [](const LinkStep& step) { return std::visit(StepFlags{}, step); }},
                    repair.action);
}

std::string describe(const FlagChange& change) {
  if (change.remove.empty()) return "add " + shell_line(change.add);
  if (change.add.empty()) return "remove " + shell_line(change.remove);
  return fmt::format("replace {} with {}", shell_line(change.remove), shell_line(change.add));
}

Strings names_of(const std::vector<ObjectId>& objects) {
  Strings names;
  for (const ObjectId& object : objects) names.push_back(object.name);
  return names;
}

}  // namespace nvcc_shim
