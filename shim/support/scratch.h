// A private temporary directory, made when first needed and removed with its owner.
#pragma once

#include <map>
#include <mutex>

#include "support/files.h"

namespace nvcc_shim {

class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// An unused path that ends in something like `name`. It is plain, so any tool can be given it.
  fs::path file(std::string_view name);
  fs::path file(std::string_view name, std::string_view content);

  [[nodiscard]] bool holds(std::string_view path) const;

  /// Says which of the user's files a temporary one stands for.
  void label(const fs::path& path, const std::string& name);
  /// The text with those names in place of the temporary paths.
  [[nodiscard]] std::string with_labels(std::string text) const;

 private:
  std::mutex mutex_;
  fs::path dir_;
  int count_ = 0;
  std::map<std::string, std::string> labels_;
};

}  // namespace nvcc_shim
