#include "store/records.h"

#include <nlohmann/json.hpp>

namespace nvcc_shim {

// A field that an entry lacks keeps its default, so fields can be added within a format version.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Recipe, nvcc, nvcc_identity, folder, arguments, environment, source,
                                                output, started, written, files, reads_clock, externs_made_static,
                                                defect)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FlagChange, files, add, remove)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(JournalNote, policy, cause, repaired, file, evidence, repair, fix,
                                                change)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(JournalEntry, folder, output, build, succeeded, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Toolkit, nvcc, root, major, minor, gpus, default_gpu, include_folders,
                                                library_folders, links_with_lto)

template <class Record>
std::string encode(const Record& record) {
  std::string bytes;
  nlohmann::json::to_cbor(record, bytes);
  return bytes;
}

template <class Record>
std::optional<Record> decode(const std::optional<std::string>& bytes) {
  if (!bytes) return std::nullopt;
  try {
    return nlohmann::json::from_cbor(*bytes).get<Record>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

template std::string encode(const Recipe&);
template std::string encode(const JournalEntry&);
template std::string encode(const Toolkit&);
template std::optional<Recipe> decode(const std::optional<std::string>&);
template std::optional<JournalEntry> decode(const std::optional<std::string>&);
template std::optional<Toolkit> decode(const std::optional<std::string>&);

}  // namespace nvcc_shim
