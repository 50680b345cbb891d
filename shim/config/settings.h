// Layered settings that remember where each value came from.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "nvcc_shim/policy.h"

namespace nvcc_shim {

struct Setting {
  std::string value;
  std::string origin = "default";  // or "file:line", or a variable's name
};

std::string name_of(Mode mode);

class Settings {
 public:
  /// The defaults.
  explicit Settings(const std::vector<Policy>& policies);

  /// Defaults, the user's file, the nearest .nvcc-shim.conf above the working directory, then the environment.
  static Settings load(const std::vector<Policy>& policies);

  enum class Trust { User, Project };  // a project's file came with a download, so it names no program
  void read_file(std::string_view bytes, const std::string& path, Trust trust);
  void read_environment();

  [[nodiscard]] const std::string& text(const std::string& key) const { return values_.at(key).value; }
  [[nodiscard]] bool is_on(const std::string& key) const { return text(key) == "on"; }
  [[nodiscard]] uint64_t store_limit() const;
  [[nodiscard]] Mode mode(const Policy& policy) const;

  [[nodiscard]] const std::map<std::string, Setting>& values() const { return values_; }
  [[nodiscard]] const std::map<std::string, Setting>& modes() const { return modes_; }
  /// What could not be understood and was left out, each with its place.
  [[nodiscard]] const Strings& problems() const { return problems_; }

 private:
  void set(const std::string& key, const std::string& value, const std::string& origin, Trust trust);
  [[nodiscard]] Strings known_keys() const;
  void set_mode(const std::string& policy, const std::string& value, const std::string& origin);
  void complain(const std::string& origin, const std::string& what, const std::string& word, const Strings& choices);

  std::map<std::string, Setting> values_;
  std::map<std::string, Setting> modes_;
  std::map<std::string, std::string> former_policies_;
  Strings problems_;
};

}  // namespace nvcc_shim
