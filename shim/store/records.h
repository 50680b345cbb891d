// What the store holds besides built files, and its encoding.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/wording.h"
#include "nvcc_shim/facts.h"
#include "nvcc_shim/finding.h"

namespace nvcc_shim {

/// For each path, what tells whether its file has changed.
using FileStates = std::map<std::string, std::string>;

/// How an object was compiled, well enough to compile it again.
struct Recipe {
  std::string nvcc;
  std::string nvcc_identity;
  std::string dir;
  Strings arguments;  // flat, and writing nothing but the -o that a replay adds
  std::map<std::string, std::string> environment;
  std::string source;
  std::string output;
  int64_t started = 0;
  int64_t written = 0;                 // the date of the output, which mv keeps
  FileStates files;                    // all that it read or looked for, with their states
  bool reads_clock = false;            // through __TIME__ or the like
  bool assembler_reads_files = false;  // through .incbin, perhaps
  Strings externs_made_static;         // as far as nvcc warned of them
  Strings first_arguments;             // only in memory, for a replay's product: those that `files` were read with
  std::string defect;                  // why it cannot be replayed, if so
};

struct JournalNote {
  std::string policy;
  std::string cause;
  bool repaired = false;
  std::string file;   // whose flags the note is about
  Location location;  // of the evidence
  std::string evidence;
  /// As a change to what the user wrote. Notes of the first release have none, and only the two fields derived from it.
  std::optional<Repair> repair;
  std::string wording;
  FlagChange change;
  std::string fix;
};

/// What the shim did and said the last time that it built one output.
struct JournalEntry {
  std::string dir;
  std::string output;
  std::string build;  // tells one run of the build from the next
  bool succeeded = false;
  std::vector<JournalNote> notes;
};

/// For Recipe, FileStates, JournalEntry and Toolkit. The encoding is CBOR, since paths need not be UTF-8.
template <class Record>
std::string encode(const Record& record);
template <class Record>
std::optional<Record> decode(const std::optional<std::string>& bytes);

}  // namespace nvcc_shim
