// nvcc-shim report
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "base/fixes.h"
#include "base/paths.h"
#include "policies/registry.h"
#include "report/messages.h"

namespace nvcc_shim {
namespace {

struct Repair {
  JournalNote note;  // with its paths from the working directory
  std::string output;
  std::string advice;
};

bool is_within(const std::string& path, const std::string& dir) {
  return dir == "/" || (path + "/").starts_with(dir + "/");
}

std::string from_here(const std::string& path, const std::string& dir) {
  const std::string full = absolute_path(path_from(dir, path)).string();
  const std::string here = absolute_path(".").string();
  return here != "/" && full != here && is_within(full, here) ? full.substr(here.size() + 1) : full;
}

std::string flag_advice(const FlagChange& change, const std::string& output) {
  const std::string where = change.files.empty()
                                ? fmt::format("where {} is built", output)
                                : fmt::format("where {}{}", listing(change.files, change.files.size()),
                                              change.files.size() == 1 ? " is compiled" : " are compiled");
  if (change.remove.empty()) return fmt::format("add {} {}", shell_line(change.add), where);
  if (change.add.empty()) return fmt::format("remove {} {}", shell_line(change.remove), where);
  return fmt::format("replace {} with {} {}", shell_line(change.remove), shell_line(change.add), where);
}

std::string advice_for(const JournalEntry& entry, const JournalNote& note, const std::string& output) {
  const Cause* cause = find_cause(note.cause);
  const std::string special = cause == nullptr ? "" : special_fix(*cause, build_system_of(entry.dir, entry.output));
  if (!special.empty()) {
    const bool is_object = contains(entry.output, "/CMakeFiles/");
    std::string target(is_object ? before(after(entry.output, "/CMakeFiles/"), ".dir/") : stem(entry.output));
    if (!is_object && target.starts_with("lib") && extension(entry.output) == ".so") target.erase(0, 3);
    const bool names_others = !is_object && !note.change.files.empty();
    return replace_all(special, "<target>", target) +
           (names_others ? "; the same for any other target that compiles " + listing(note.change.files) : "");
  }
  if (!note.change.add.empty() || !note.change.remove.empty()) return flag_advice(note.change, output);
  return note.fix.empty() && cause != nullptr ? general_fix(*cause) : note.fix;
}

std::vector<Repair> repairs_here(Journal& journal) {
  const std::string here = absolute_path(".").string();
  std::vector<Repair> repairs;
  for (const JournalEntry& entry : journal.entries()) {
    if (!is_within(entry.dir, here) && !is_within(entry.output, here)) continue;
    for (JournalNote note : entry.notes) {
      if (!note.repaired) continue;
      note.file = from_here(note.file, entry.dir);
      for (std::string& file : note.change.files) file = from_here(file, entry.dir);
      const std::string output = from_here(entry.output, entry.dir);
      repairs.push_back({note, output, advice_for(entry, note, output)});
    }
  }
  std::stable_sort(repairs.begin(), repairs.end(),
                   [](const Repair& a, const Repair& b) { return a.note.file < b.note.file; });
  return repairs;
}

std::string as_json(const std::vector<Repair>& repairs) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const auto& [note, output, advice] : repairs) {
    list.push_back(
        {{"file", note.file},
         {"output", output},
         {"policy", note.policy},
         {"cause", note.cause},
         {"evidence", note.evidence},
         {"repair", note.repair},
         {"fix", advice},
         {"change", {{"files", note.change.files}, {"add", note.change.add}, {"remove", note.change.remove}}}});
  }
  return nlohmann::ordered_json{{"repairs", list}}.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string as_text(const std::vector<Repair>& repairs) {
  if (repairs.empty()) return "No repairs are on record under this directory.\n";
  std::string text;
  for (const auto& [note, output, advice] : repairs) {
    text += fmt::format("{}: {} [{}]\n", note.file, note.evidence, note.policy);
    text += fmt::format("  repair: {}\n  fix: {}\n", note.repair, advice);
  }
  return text;
}

}  // namespace

int report_repairs(Workspace& workspace, const Arguments& arguments) {
  const std::vector<Repair> repairs = repairs_here(workspace.journal);
  print(arguments.json ? as_json(repairs) : as_text(repairs));
  return 0;
}

}  // namespace nvcc_shim
