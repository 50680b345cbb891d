// The objects in a file: the members of an archive, thin or not, or else the file itself.
#pragma once

#include "objects/object_file.h"
#include "support/files.h"

namespace nvcc_shim {

class Container {
 public:
  struct Item {
    std::string member;  // its name in the archive, without directories
    ObjectFile object;
  };

  explicit Container(const std::string& path);

  [[nodiscard]] std::string_view bytes() const { return mappings_.front().bytes(); }
  /// Views into the container, which must outlive them.
  std::vector<Item>& items() { return items_; }

 private:
  std::vector<MappedFile> mappings_;
  std::vector<Item> items_;
};

}  // namespace nvcc_shim
