#include "objects/container.h"

#include "base/paths.h"
#include "objects/archive.h"

namespace nvcc_shim {

Container::Container(const std::string& path) {
  mappings_.emplace_back(path);
  if (!is_archive(bytes())) items_.push_back({"", ObjectFile(bytes())});
  for (ArchiveMember& member : read_archive(bytes())) {
    if (is_thin_archive(bytes())) member.bytes = mappings_.emplace_back(thin_member_path(path, member)).bytes();
    if (member.nested_at != 0) member.bytes = member_at(member.bytes, member.nested_at);
    items_.push_back({base_name(member.name), ObjectFile(member.bytes)});
  }
}

}  // namespace nvcc_shim
