#include "report/messages.h"

#include <fmt/core.h>
#include <unistd.h>

#include "base/fixes.h"
#include "support/environment.h"

namespace nvcc_shim {
namespace {

using Level = Note::Level;

constexpr std::string_view kPrefix = "nvcc-shim: ";

struct Label {
  std::string word;
  std::string colour;
};

Label severity_of(const Note& note) {
  if (note.is_mere_note()) return {"note", "36"};
  return note.level == Level::Withheld || note.level == Level::Warning ? Label{"warning", "35"} : Label{"error", "31"};
}

std::string headline(const Note& note, bool colour) {
  const Label severity = severity_of(note);
  const auto paint = [&](const std::string& text, const std::string& style) {
    return colour ? "\x1b[" + style + "m" + text + "\x1b[0m" : text;
  };
  const std::string place = note.finding.location.text();
  return (place.empty() ? "" : paint(place + ":", "1") + " ") + paint(severity.word + ":", "1;" + severity.colour) +
         " " + note.finding.evidence + " [" + std::string(note.policy->name) + "]";
}

}  // namespace

bool wants_colour(int descriptor) {
  return isatty(descriptor) != 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

void say(std::string_view text) { write_all(STDERR_FILENO, std::string(kPrefix).append(text).append("\n")); }

std::string render(const Note& note, BuildSystem system, bool colour) {
  const Finding& finding = note.finding;
  const std::string policy(note.policy->name);
  Strings lines;
  if (note.level == Level::Repaired) {
    lines.push_back("repair: " + finding.repair);
  } else if (!finding.edits.empty()) {
    lines.push_back(fmt::format("not repaired, as {}={}; NVCC_SHIM_POLICIES={}=fix would {}", policy,
                                name_of(note.mode), policy, finding.repair));
  }
  append(lines, finding.remarks);
  std::string fix = special_fix(*finding.cause, system);
  if (fix.empty()) fix = finding.fix.empty() ? general_fix(*finding.cause) : finding.fix;
  lines.push_back("fix: " + fix);

  std::string text = std::string(kPrefix) + replace_all(headline(note, colour), "\n", " ") + "\n";
  for (const std::string& line : lines) {
    text.append(kPrefix).append("  ").append(replace_all(line, "\n", " ")).append("\n");
  }
  return text;
}

BuildSystem build_system_of(const std::string& dir, const std::string& output) {
  if (contains(output, "CMakeFiles/") || is_dir(dir + "/CMakeFiles")) return BuildSystem::CMake;
  return status_of(dir + "/../.cproject") ? BuildSystem::Nsight : BuildSystem::Make;
}

}  // namespace nvcc_shim
