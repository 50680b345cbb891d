#include "config/config_file.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "base/text.h"
#include "support/encoding.h"

namespace nvcc_shim {
namespace {

namespace po = boost::program_options;
using Kind = ConfigLine::Kind;

/// The lines of the file however an editor saved it, without comments.
Strings clean_lines(std::string_view bytes) {
  std::string text = TextDecoder().decode(bytes);
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  std::istringstream stream(replace_all(text, "\u00a0", " "));
  Strings lines;
  for (std::string raw; std::getline(stream, raw);) {
    const std::string_view line = trim(before(raw, "#"));
    lines.emplace_back(line.starts_with(';') ? "" : line);
  }
  return lines;
}

std::string unquoted(const std::string& value) {
  const bool is_quoted = value.size() > 1 && value.front() == value.back() && (value[0] == '"' || value[0] == '\'');
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

std::string canonical_name(std::string_view name) { return replace_all(lower(trim(name)), "_", "-"); }

// Program_options reports no line numbers, and gives up at the first line that it cannot read. So a first pass numbers
// the lines and sets those aside. It then reads the rest as one file, and gives one option for each assignment.
std::vector<ConfigLine> parse_config(std::string_view bytes, const Strings& names) {
  std::vector<ConfigLine> lines;
  std::stringstream assignments;
  bool in_policies = false;
  int number = 0;
  for (const std::string& line : clean_lines(bytes)) {
    ++number;
    if (line.empty()) continue;
    if (line.starts_with('[') && line.ends_with(']')) {
      const std::string section = canonical_name(line.substr(1, line.size() - 2));
      in_policies = section == "policies";
      if (!in_policies) lines.push_back({Kind::UnknownSection, number, section});
    } else if (!contains(line, "=") || starts_with_any(line, {"=", "["})) {
      lines.push_back({Kind::Malformed, number, line});
    } else {
      lines.push_back({.kind = Kind::Assignment, .number = number, .in_policies = in_policies});
      assignments << canonical_name(before(line, "=")) << '=' << after(line, "=") << '\n';
    }
  }

  po::options_description known;
  for (const std::string& name : names) known.add_options()(name.c_str(), po::value<std::string>());
  const std::vector<po::option> options = po::parse_config_file(assignments, known, true).options;
  size_t next = 0;
  for (ConfigLine& line : lines) {
    if (line.kind != Kind::Assignment) continue;
    const po::option& option = options.at(next++);
    line.name = option.string_key;
    line.value = unquoted(option.value.at(0));
    if (option.unregistered) line.kind = Kind::UnknownName;
  }
  return lines;
}

}  // namespace nvcc_shim
