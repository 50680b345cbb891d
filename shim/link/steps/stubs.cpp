#include "link/steps/stubs.h"

#include <fmt/core.h>

#include "base/tokenizer.h"
#include "cmdline/link_line.h"
#include "objects/object_file.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

fs::path assemble(Workspace& workspace, const std::string& text) {
  fs::path object = workspace.scratch.file("stub.o");
  const fs::path source = workspace.scratch.file("stub.s", text + ".section .note.GNU-stack,\"\",%progbits\n");
  workspace.must_run(below_shim("as", {source.string(), "-o", object.string()}));
  return object;
}

std::string jump_to(const std::string& symbol) {
#if defined(__x86_64__)
  return fmt::format("jmp {}@PLT", symbol);
#else
  return "b " + symbol;
#endif
}

}  // namespace

// A jump works with every linker and across shared libraries, where --defsym does not.
Invocation add_bindings(Workspace& workspace, const Invocation& link, const Bind& step) {
  std::string text = ".text\n";
  for (const auto& [missing, existing] : step.bindings) {
    if (!all(missing + existing, is_identifier_char)) {
      throw RepairFailed("cannot bind a symbol named " + shell_quote(missing));
    }
    text += replace_all(".globl \"@\"\n.type \"@\",%function\n\"@\":\n", "@", missing) +
            jump_to("\"" + existing + "\"") + "\n";
  }
  return add_objects(link, {assemble(workspace, text).string()});
}

void write_placeholder(Workspace& workspace, const fs::path& path) {
  const fs::path object = assemble(workspace, fmt::format(".section {},\"e\"\n", kPlaceholderSection));
  replace_file(real_path(path), MappedFile(object).bytes());
}

}  // namespace nvcc_shim
