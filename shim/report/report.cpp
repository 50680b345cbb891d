#include "report/report.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/fixes.h"
#include "base/paths.h"
#include "report/messages.h"

namespace nvcc_shim {
namespace {

bool is_within(const std::string& path, const std::string& dir) {
  return dir == "/" || (path + "/").starts_with(dir + "/");
}

std::string from_here(const std::string& path, const std::string& dir) {
  const std::string full = absolute_path(path_from(dir, path)).string();
  const std::string here = absolute_path(".").string();
  return here != "/" && full != here && is_within(full, here) ? full.substr(here.size() + 1) : full;
}

/// Null for a cause of a later release.
const Cause* cause_named(const std::vector<Policy>& policies, const std::string& id) {
  for (const Policy& policy : policies) {
    for (const Cause* cause : policy.causes) {
      if (cause->id == id) return cause;
    }
  }
  return nullptr;
}

std::string flag_advice(const FlagChange& change, const std::string& output) {
  if (change.files.empty()) return fmt::format("{} where {} is built", describe(change), output);
  return fmt::format("{} where {} {} compiled", describe(change), listing(change.files, change.files.size()),
                     change.files.size() == 1 ? "is" : "are");
}

bool is_cmake_object(const std::string& output) { return contains(output, "/CMakeFiles/"); }

/// CMake keeps an object in CMakeFiles/<target>.dir, and names a program or library after its target.
std::string cmake_target_of(const std::string& output) {
  if (is_cmake_object(output)) return std::string(before(after(output, "/CMakeFiles/"), ".dir/"));
  const std::string name = stem(output);
  return name.starts_with("lib") && extension(output) == ".so" ? name.substr(3) : name;
}

/// The build system's own setting if the cause has one, else the exact change of flags, else the fix in the source.
std::string advice_for(const JournalEntry& entry, const JournalNote& note, const Cause* cause,
                       const std::string& output) {
  const std::string special = cause == nullptr ? "" : special_fix(*cause, build_system_of(entry.dir, entry.output));
  if (!special.empty()) {
    std::string advice = replace_all(special, "<target>", cmake_target_of(entry.output));
    if (!is_cmake_object(entry.output) && !note.change.files.empty()) {
      advice += "; the same for any other target that compiles " + listing(note.change.files);
    }
    return advice;
  }
  if (!note.change.empty()) return flag_advice(note.change, output);
  return note.fix.empty() && cause != nullptr ? general_fix(*cause) : note.fix;
}

}  // namespace

std::vector<ReportItem> repairs_here(Journal& journal, const std::vector<Policy>& policies) {
  const std::string here = absolute_path(".").string();
  std::vector<ReportItem> items;
  for (const JournalEntry& entry : journal.entries()) {
    if (!is_within(entry.dir, here) && !is_within(entry.output, here)) continue;
    for (JournalNote note : entry.notes) {
      if (!note.repaired) continue;
      note.file = from_here(note.file, entry.dir);
      for (std::string& file : note.change.files) file = from_here(file, entry.dir);
      const std::string output = from_here(entry.output, entry.dir);
      items.push_back({note, output, advice_for(entry, note, cause_named(policies, note.cause), output)});
    }
  }
  std::stable_sort(items.begin(), items.end(),
                   [](const ReportItem& a, const ReportItem& b) { return a.note.file < b.note.file; });
  return items;
}

std::string as_json(const std::vector<ReportItem>& items) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const auto& [note, output, advice] : items) {
    list.push_back(
        {{"file", note.file},
         {"output", output},
         {"policy", note.policy},
         {"cause", note.cause},
         {"evidence", note.evidence},
         {"repair", note.wording},
         {"fix", advice},
         {"change", {{"files", note.change.files}, {"add", note.change.add}, {"remove", note.change.remove}}}});
  }
  return nlohmann::ordered_json{{"repairs", list}}.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string as_text(const std::vector<ReportItem>& items) {
  if (items.empty()) return "No repairs are on record under this directory.\n";
  std::string text;
  for (const auto& [note, output, advice] : items) {
    text += fmt::format("{}: {} [{}]\n", note.file, note.evidence, note.policy);
    text += fmt::format("  repair: {}\n  fix: {}\n", note.wording, advice);
  }
  return text;
}

}  // namespace nvcc_shim
