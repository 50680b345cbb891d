// The settings other than policy modes, and the values that each takes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace nvcc_shim {

struct SettingSpec {
  std::string_view key;
  std::string_view initial;
  /// The value in its one spelling, or nothing if it is no value of this setting.
  std::optional<std::string> (*normalise)(std::string_view value);
  std::string_view examples;  // to suggest from
};

std::span<const SettingSpec> setting_specs();

/// "500M", "2 GB" or a number of bytes.
std::optional<uint64_t> parse_size(std::string_view text);

}  // namespace nvcc_shim
