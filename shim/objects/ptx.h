// The top-level definitions of a PTX module, and how they refer to each other.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "nvcc_shim/link_facts.h"

namespace nvcc_shim {

/// Whether a variable is one that the compiler made up, such as a string literal.
bool is_compiler_constant(std::string_view variable);

class PtxModule {
 public:
  explicit PtxModule(std::string text);
  PtxModule(const PtxModule&) = delete;
  PtxModule& operator=(const PtxModule&) = delete;

  void add_symbols_to(DeviceSymbols& symbols) const;

  /// The extern functions that a kernel calls, where that kernel uses nothing else of this module. Knowing the whole
  /// program tells an optimiser nothing more about such a kernel, so it could not remove those calls.
  [[nodiscard]] Symbols certain_calls() const;

  [[nodiscard]] bool defines(const std::string& name) const;

  /// Equal for two definitions that do the same, whatever numbers and file-local names their modules gave them.
  [[nodiscard]] std::string fingerprint(const std::string& name) const;

  /// A variable private to this module that the definition uses, directly or not; or nothing.
  [[nodiscard]] std::string local_state_of(const std::string& name) const;

 private:
  enum class Linkage { Local, Visible, Weak, Extern };
  enum class Kind { Kernel, Function, Variable, SharedMemory };

  struct Definition {
    Linkage linkage = Linkage::Local;
    Kind kind = Kind::Variable;
    bool is_initialised = false;
    std::vector<std::string_view> tokens;
  };

  void add(std::vector<std::string_view> statement);
  /// The names reachable from the roots, in the order met. With `inward`, only local and weak ones are entered.
  [[nodiscard]] std::vector<std::string_view> reachable(std::vector<std::string_view> roots, bool inward) const;

  std::string text_;
  std::map<std::string_view, Definition> definitions_;
};

}  // namespace nvcc_shim
