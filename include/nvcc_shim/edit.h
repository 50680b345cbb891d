// What a policy may ask the engine to do. Edits are data; only the engine acts.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "nvcc_shim/types.h"

namespace nvcc_shim {
namespace edit {

/// Adds arguments at the end.
struct Append {
  Strings argv;
};

/// Puts other arguments, or none, in an argument's place.
struct Replace {
  size_t argument;
  Strings argv;
};

/// Runs another program with the same arguments.
struct ReplaceProgram {
  std::string path;
};

/// Adds link arguments after the user's libraries and before the system's.
struct AddLibraries {
  Strings argv;
};

/// Includes a header with this text before the source.
struct Preinclude {
  std::string name;
  std::string text;
};

/// Compiles as relocatable device code.
struct Relocate {};

/// Device-links the object just built into itself, so that any linker takes it.
struct Seal {};

/// Runs each step of the command by itself, so that each can be looked at and repaired alone.
struct Split {};

/// Links twins in place of the objects in `Facts::twin_plan`.
struct UseTwins {};

/// Does the device link in `Facts::device_link_plan`.
struct DeviceLink {};

/// Writes an empty object in place of a device link, for the host link to complete.
struct Placeholder {};

/// Links a copy of one of `Facts::host_files`, compiled again with more flags.
struct Rebuild {
  size_t file;
  Strings flags;
};

/// Defines the function `missing` as a jump to `existing`.
struct Bind {
  std::string missing;
  std::string existing;
};

}  // namespace edit

using Edit = std::variant<edit::Append, edit::Replace, edit::ReplaceProgram, edit::AddLibraries, edit::Preinclude,
                          edit::Relocate, edit::Seal, edit::Split, edit::UseTwins, edit::DeviceLink, edit::Placeholder,
                          edit::Rebuild, edit::Bind>;
using Edits = std::vector<Edit>;

}  // namespace nvcc_shim
