#include "store/records.h"

#include <nlohmann/json.hpp>

namespace nvcc_shim {

// The names in quotes are the format: they stay when a member is renamed. A field that an entry lacks keeps its
// default, so fields can be added within a format version.

template <class Field>
void fields(Recipe& recipe, Field field) {
  field("nvcc", recipe.nvcc);
  field("nvcc_identity", recipe.nvcc_identity);
  field("folder", recipe.dir);
  field("arguments", recipe.arguments);
  field("environment", recipe.environment);
  field("source", recipe.source);
  field("output", recipe.output);
  field("started", recipe.started);
  field("written", recipe.written);
  field("files", recipe.files);
  field("reads_clock", recipe.reads_clock);
  field("externs_made_static", recipe.externs_made_static);
  field("defect", recipe.defect);
}

template <class Field>
void fields(Toolkit& toolkit, Field field) {
  field("nvcc", toolkit.nvcc);
  field("root", toolkit.root);
  field("major", toolkit.major);
  field("minor", toolkit.minor);
  field("gpus", toolkit.gpus);
  field("default_gpu", toolkit.default_gpu);
  field("include_folders", toolkit.include_dirs);
  field("library_folders", toolkit.library_dirs);
  field("links_with_lto", toolkit.links_with_lto);
}

template <class Field>
void fields(FlagChange& change, Field field) {
  field("files", change.files);
  field("add", change.add);
  field("remove", change.remove);
}

template <class Field>
void fields(JournalNote& note, Field field) {
  field("policy", note.policy);
  field("cause", note.cause);
  field("repaired", note.repaired);
  field("file", note.file);
  field("evidence", note.evidence);
  field("repair", note.repair);
  field("fix", note.fix);
  field("change", note.change);
}

template <class Field>
void fields(JournalEntry& entry, Field field) {
  field("folder", entry.dir);
  field("output", entry.output);
  field("build", entry.build);
  field("succeeded", entry.succeeded);
  field("notes", entry.notes);
}

template <class Record>
concept HasFields = requires(Record& record) {
  fields(record, nullptr);
};

template <HasFields Record>
void to_json(nlohmann::json& json, Record record) {
  json = nlohmann::json::object();
  fields(record, [&](const char* name, const auto& value) { json[name] = value; });
}

template <HasFields Record>
void from_json(const nlohmann::json& json, Record& record) {
  fields(record, [&](const char* name, auto& value) { value = json.value(name, value); });
}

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
