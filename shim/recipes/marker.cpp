#include "recipes/marker.h"

#include "objects/object_file.h"
#include "toolkit/locate.h"

namespace nvcc_shim {

void mark_repaired(Workspace& workspace, const fs::path& object) {
  const std::string section(kRepairedSection);
  const fs::path marked = workspace.scratch.file("marked.o");
  // An objcopy that does not know the object's processor fails. The object is then taken for the user's own.
  const Outcome outcome = workspace.runner.run(
      below_shim("objcopy", {"--add-section", section + "=/dev/null", "--set-section-flags",
                             section + "=readonly,exclude", real_path(object).string(), marked.string()}));
  if (outcome.ok()) replace_file(real_path(object), MappedFile(marked).bytes());
}

}  // namespace nvcc_shim
