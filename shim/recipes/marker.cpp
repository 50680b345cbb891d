#include "recipes/marker.h"

#include "objects/object_editor.h"
#include "objects/object_file.h"

namespace nvcc_shim {

void mark_repaired(const fs::path& object) {
  const fs::path path = real_path(object);
  const std::string edited = with_required_device_link(with_early_registration(MappedFile(path).bytes()));
  replace_file(path, with_mark(edited, kRepairedSection, kCurrentMark));
}

}  // namespace nvcc_shim
