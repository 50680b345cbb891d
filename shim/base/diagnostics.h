// Compiler output, made uniform enough to search with a cause's patterns.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "base/symbols.h"
#include "base/text.h"
#include "nvcc_shim/cause.h"

namespace nvcc_shim {

class Diagnostics {
 public:
  explicit Diagnostics(std::string_view output) : text_(normalise(output)), lower_(lower(text_)) {}

  /// `part` is in lower case.
  [[nodiscard]] bool mentions(std::string_view part) const { return find(part, 0) != kNone; }
  [[nodiscard]] const std::string& lower_case() const { return lower_; }

  [[nodiscard]] size_t find(std::string_view part, size_t from = 0) const {
    const void* at = memmem(lower_.data() + from, lower_.size() - from, part.data(), part.size());
    return at == nullptr ? kNone : static_cast<size_t>(static_cast<const char*>(at) - lower_.data());
  }

  [[nodiscard]] std::vector<Match> matches(const Cause& cause) const {
    std::vector<Match> found;
    if (lower_.empty()) return found;
    for (const std::string& pattern : split(cause.patterns, "\n")) {
      const std::string_view head = std::string_view(pattern).substr(0, pattern.find_first_of("{*"));
      for (size_t at = find(head, 0); at != kNone; at = find(head, at + head.size())) {
        Match match;
        if (!match_rest(std::string_view(pattern).substr(head.size()), at + head.size(), match.subject)) continue;
        locate(at, match);
        if (cause.accepts == nullptr || cause.accepts(match)) found.push_back(std::move(match));
      }
    }
    return found;
  }

  /// No diagnostic is longer than this, so a reader may cut its input anywhere with this much overlap.
  static constexpr size_t kLongestMatch = 4096;

 private:
  static constexpr size_t kNone = std::string::npos;
  static constexpr size_t kLongestLead = 400;

  /// Drops colour codes, carriage returns and runs of blanks, and writes every kind of quote as '.
  static std::string normalise(std::string_view raw) {
    std::string text;
    text.reserve(raw.size());
    for (size_t i = 0; i < raw.size(); ++i) {
      char c = raw[i];
      if (c == '\x1b' && raw.substr(i + 1).starts_with('[')) {
        for (i += 2; i < raw.size() && (is_digit(raw[i]) || raw[i] == ';');) ++i;
        continue;
      }
      if (c == '\xe2' && is_one_of(raw.substr(i, 3), {"\u2018", "\u2019", "\u201c", "\u201d"})) {
        c = '\'';
        i += 2;
      } else if (c == '\xc2' && raw.substr(i, 2) == "\u00a0") {
        c = ' ';
        ++i;
      }
      if (c == '"' || c == '`') c = '\'';
      if (c == '\r') c = '\n';
      if (c == '\t') c = ' ';
      if (!is_space(c) || text.empty() || text.back() != c) text += c;
    }
    return text;
  }

  /// `pattern` is empty or starts with a wildcard, which takes the least text that lets the next literal fit.
  bool match_rest(std::string_view pattern, size_t at, std::string& subject) const {
    const std::string_view line = before(std::string_view(lower_).substr(at, kLongestMatch - kLongestLead), "\n");
    size_t position = 0;
    while (!pattern.empty()) {
      const bool captures = pattern.starts_with("{}");
      pattern.remove_prefix(captures ? 2 : 1);
      const std::string_view literal = pattern.substr(0, pattern.find_first_of("{*"));
      pattern.remove_prefix(literal.size());
      const size_t end = literal.empty() ? end_of_word(line, position) : line.find(literal, position);
      if (end == kNone) return false;
      if (captures && end == position) return false;
      if (captures) subject.append(subject.empty() ? "" : "\n").append(text_, at + position, end - position);
      position = end + literal.size();
    }
    return true;
  }

  /// A blank inside brackets belongs to the word, as in a demangled name.
  static size_t end_of_word(std::string_view line, size_t position) {
    for (int depth = 0; position < line.size(); ++position) {
      const char c = line[position];
      depth += (c == '(' || c == '<') ? 1 : (c == ')' || c == '>') ? -1 : 0;
      if (depth < 0 || c == '\'' || (depth == 0 && c == ' ')) break;
    }
    return position;
  }

  /// Finds the last "file(3)", "file:3" or "file:" before a match.
  void locate(size_t at, Match& match) const {
    size_t start = at - std::min(at, kLongestLead);
    start += std::string_view(lower_).substr(start, at - start).rfind('\n') + 1;
    match.lead = lower_.substr(start, at - start);
    const std::string_view lead = match.lead;
    for (size_t dot = lead.rfind('.'); dot != kNone && dot > 0; dot = lead.rfind('.', dot - 1)) {
      size_t end = dot + 1;
      while (end < lead.size() && is_name_char(lead[end])) ++end;
      const std::string_view rest = lead.substr(end);
      if (!is_file_type(lead.substr(dot + 1, end - dot - 1)) || !starts_with_any(rest, {"(", ":", " :"})) continue;
      const bool is_whole_path = starts_with_any(lead, {"/", "./", "../"}) && !contains(lead.substr(0, dot), ":");
      size_t name = is_whole_path ? 0 : lead.find_last_of(" >'(", dot) + 1;
      // A Windows path has blanks, but starts with its drive.
      const size_t drive = lead.rfind(":\\", dot);
      if (drive != kNone && drive > 0 && drive < name && !contains(lead.substr(drive + 1, name - drive), ":")) {
        name = drive - 1;
      }
      match.location = {text_.substr(start + name, end - name), leading_number(rest.substr(1))};
      return;
    }
  }

  static bool is_file_type(std::string_view type) {
    return is_one_of(type, {"cu", "cuh", "c", "cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "inl", "inc", "f", "f90",
                            "o", "obj", "so", "ptx"});
  }

  std::string text_;
  std::string lower_;
};

/// The subjects of the matches, each once.
inline Strings subjects_of(const std::vector<Match>& matches) {
  constexpr size_t kMost = 1000;
  Strings subjects;
  for (const Match& match : matches) {
    if (!match.subject.empty() && subjects.size() < kMost) add_once(subjects, match.subject);
  }
  return subjects;
}

/// The subjects of a cause's matches, worded for the reader.
inline Strings describe(const Cause& cause, const Strings& subjects) {
  Strings described;
  for (const std::string& subject : subjects) {
    add_once(described, cause.describe != nullptr ? cause.describe(subject) : demangle(subject));
  }
  return described;
}

}  // namespace nvcc_shim
