#include "policies/toolchain/later_options.h"

#include <array>

#include "base/lists.h"
#include "base/option_text.h"
#include "base/text.h"

namespace nvcc_shim {
namespace {

using enum LaterOption::Effect;

constexpr auto kLaterOptions = std::to_array<LaterOption>({
    {"-diag-suppress", "", {11, 2}, None},
    {"-threads", "", {11, 2}, None},
    {"-brief-diagnostics", "-brief-diag", {12, 1}, None},
    {"-split-compile", "", {12, 1}, None},
    {"-fdevice-syntax-only", "", {12, 4}},
    {"-jump-table-density", "-jtd", {12, 4}, None},
    {"-split-compile-extended", "", {12, 4}, None},
    {"-device-stack-protector", "", {12, 6}, NoneIfFalse},
    {"-relocatable-ptx", "-reloc-ptx", {12, 6}},
    {"-compress-mode", "", {12, 8}, None},
    {"-device-entity-has-hidden-visibility", "", {12, 8}, NoneIfFalse},
    {"-fdevice-time-trace", "", {12, 8}, None},
    {"-force-cl-env-setup", "", {12, 8}, None},
    {"-ltoir", "", {12, 8}},
    {"-static-global-template-stub", "", {12, 8}, NoneIfFalse},
    {"-frandom-seed", "", {12, 9}, None},
    {"-Ofast-compile", "-Ofc", {12, 9}, None},
    {"-jobserver", "", {13, 0}, None},
    {"-relocatable-link", "", {13, 0}},
    {"-fdevice-sanitize", "", {13, 1}},
    {"-skip-ptx-semantics-check", "", {13, 2}, None},
});

}  // namespace

const LaterOption* find_later_option(std::string_view arg) {
  if (!arg.starts_with('-')) return nullptr;
  const std::string_view name = option_name(arg);
  return first_where(kLaterOptions, [&](const LaterOption& option) {
    return same_but_for_case(option.name, name) || same_but_for_case(option.short_name, name);
  });
}

}  // namespace nvcc_shim
