// The toolkit, GPUs, files and settings of this machine.
#pragma once

#include "facts/link_facts.h"
#include "support/environment.h"

namespace nvcc_shim {

class LiveMachineFacts final : public MachineFacts {
 public:
  /// Only its objects tell which toolkit a host link belongs with, hence `link`.
  LiveMachineFacts(Workspace& workspace, const Invocation& command, LiveLinkFacts& link)
      : workspace_(workspace), command_(command), link_(link) {}

  const Toolkit& toolkit() override;
  std::vector<int> local_gpus() override { return workspace_.toolkits.local_gpus(toolkit()); }
  std::optional<Release> driver() override { return workspace_.toolkits.driver(); }
  std::vector<Toolkit> other_toolkits() override;
  Compiler host_compiler() override;
  std::vector<Compiler> installed_compilers() override;
  std::string processor() override;

  std::string setting(const std::string& key) override { return workspace_.settings.text(key); }
  bool exists(const std::string& path) override { return status_of(path).has_value(); }
  std::string variable(const std::string& name) override { return environment(name.c_str()); }
  std::string read(const std::string& path) override { return std::string(MappedFile(path).bytes()); }
  Strings names_in(const std::string& dir) override;
  bool is_runnable(const std::string& program) override;
  Symbols exports_of(const std::string& library) override;
  bool is_in_c_library(const std::string& symbol) override;
  Strings option_names() override;

 private:
  Workspace& workspace_;
  const Invocation& command_;
  LiveLinkFacts& link_;
};

}  // namespace nvcc_shim
