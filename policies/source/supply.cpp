#include "policies/source/supply.h"

namespace nvcc_shim {
namespace {

constexpr std::string_view kWrappers = "wrappers";
constexpr std::string_view kSwitch = "-DNVCC_SHIM_SUPPLY_";

bool has_text(const Invocation& invocation, std::string_view text) {
  return any(invocation.arguments, [&](const Argument& argument) { return contains(join(argument.argv, " "), text); });
}

}  // namespace

bool is_supplied(const Invocation& invocation, std::string_view part) {
  return invocation.has_flag(fmt::format("{}{}", kSwitch, part));
}

bool has_supplied_parts(const Invocation& invocation) { return has_text(invocation, kSwitch); }

// The parts come in where the source includes the toolkit's header, after the source's own #defines. A source can also
// reach that header past the wrapper, as through cublas_v2.h. The parts then do not help, and the wrapper is included
// first instead.
std::optional<CommandChange> supply(const Invocation& invocation, const Strings& parts, std::string_view header) {
  CommandChange change;
  for (const std::string& part : parts) {
    if (!is_supplied(invocation, part)) add_once(change.support, fmt::format("{}{}", kSwitch, part));
  }
  const auto has_wrappers = [&](const std::string& dir) {
    return base_name(dir) == kWrappers && contains(dir, "include/");
  };
  if (!any(invocation.items(Option::IncludePath), has_wrappers)) change.header_overlays = {std::string(kWrappers)};
  if (!change.support.empty()) return change;

  const std::string wrapper = fmt::format("{}/{}", kWrappers, header);
  const bool is_first_anyway = header != "cuda.h" && !invocation.cuda_sources().empty();
  if (is_first_anyway || has_text(invocation, wrapper)) return std::nullopt;
  change.preincludes = {wrapper};
  return change;
}

bool repair_by_supplying(Finding& finding, const Invocation& invocation, const Strings& parts,
                         std::string description) {
  const std::optional<CommandChange> change = supply(invocation, parts);
  if (!change || invocation.sources().empty()) return false;
  finding.repair = for_this_source(invocation, *change);
  finding.repair->description = std::move(description);
  return true;
}

Strings search_last(const Invocation& invocation, const std::string& dir) {
  if (invocation.tool != Tool::Nvcc) return {"-idirafter", dir};
  return host_option(shell_line({"-idirafter", dir}));
}

bool searches(const Invocation& invocation, const std::string& dir) { return has_text(invocation, dir); }

std::optional<CommandChange> wrap_calls(const Invocation& link, const Strings& functions) {
  Strings flags;
  for (const std::string& function : functions) flags.push_back("--wrap=" + function);
  if (!link.links() || link.has(Option::PartialLink) || has_text(link, flags.front())) return std::nullopt;
  if (link.tool == Tool::Nvcc) flags = {"-Xlinker", join(flags, ",")};
  return CommandChange{.support = flags};
}

Findings drop_libraries(Finding finding, const Invocation& link, const Facts& facts,
                        std::initializer_list<std::string_view> libraries, std::string_view prefix) {
  if (!link.links()) return {finding};
  if (link.has_several_steps()) return ask_for_objects("a library can go only if no object uses it");
  // A shared library would link without them, and fail when it is used.
  const Strings used = those_where(facts.link.undefined_symbols(prefix), [&](const std::string& symbol) {
    return symbol.size() > prefix.size() && is_upper(symbol[prefix.size()]);
  });
  if (!used.empty()) {
    finding.remarks = {fmt::format("an object that was compiled with its old header uses {}", listing(used))};
    return {finding};
  }
  CommandChange change;
  for (const size_t index : link.find({Option::Library})) {
    const Argument& argument = link.arguments[index];
    Strings kept;
    for (const std::string& name : argument.items) {
      if (!starts_with_any(name, libraries)) kept.push_back("-l" + name);
    }
    if (kept.size() != argument.items.size()) change.flags.push_back(substitute(argument, kept));
  }
  if (!change.flags.empty()) finding.repair = Repair{change};
  return {finding};
}

void mention_link(Finding& finding, const Facts& facts) {
  if (facts.command.sees_host_link() || facts.command.is_inner_step()) return;
  finding.remarks.emplace_back("this needs the link too: link with the shim, or build under `nvcc-shim run`");
}

}  // namespace nvcc_shim
