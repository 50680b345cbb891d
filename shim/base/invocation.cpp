#include "nvcc_shim/invocation.h"

#include "base/lists.h"

namespace nvcc_shim {
namespace {

bool compiles_only(const Invocation& invocation) {
  return invocation.has(Option::Compile) || invocation.has(Option::DeviceCompile) ||
         invocation.has(Option::WholeCompile);
}

Strings files_of(const Invocation& invocation, std::initializer_list<FileKind> kinds) {
  Strings paths;
  for (const Argument& argument : invocation.arguments) {
    if (has(kinds, argument.file)) paths.push_back(argument.value);
  }
  return paths;
}

}  // namespace

const Argument* Invocation::last(Option option) const {
  const auto is_it = [&](const Argument& argument) { return argument.option == option; };
  const auto found = std::find_if(arguments.rbegin(), arguments.rend(), is_it);
  return found == arguments.rend() ? nullptr : &*found;
}

bool Invocation::has_flag(std::string_view arg) const {
  return any(arguments, [&](const Argument& argument) { return nvcc_shim::has(argument.argv, arg); });
}

std::string Invocation::value(Option option) const {
  const Argument* argument = last(option);
  return argument == nullptr ? "" : argument->value;
}

Strings Invocation::items(Option option) const {
  Strings found;
  for (const size_t index : find({option})) append(found, arguments[index].items);
  return found;
}

std::vector<size_t> Invocation::find(std::initializer_list<Option> options) const {
  std::vector<size_t> indices;
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (nvcc_shim::has(options, arguments[index].option)) indices.push_back(index);
  }
  return indices;
}

Phase Invocation::phase() const {
  if (has(Option::Query)) return Phase::Query;
  if (tool == Tool::CMake) return Phase::Configure;
  if (tool == Tool::Ptxas) return Phase::DeviceOutput;
  if (has(Option::Preprocess) || has(Option::Dependencies)) return Phase::Preprocess;
  if (has(Option::DeviceLink) && !compiles_only(*this)) return Phase::DeviceLink;
  if (has(Option::Ptx) || has(Option::Cubin) || has(Option::Fatbin)) return Phase::DeviceOutput;
  if (compiles_only(*this)) return Phase::Compile;
  return has(Option::Lib) ? Phase::Library : Phase::Link;
}

Strings Invocation::sources() const { return files_of(*this, {FileKind::CudaSource, FileKind::HostSource}); }
Strings Invocation::cuda_sources() const { return files_of(*this, {FileKind::CudaSource}); }

bool Invocation::links() const {
  return tool != Tool::HostCompiler && phase() == Phase::Link && !has(Option::PartialLink) && !has(Option::Dryrun);
}

bool Invocation::has_several_steps() const {
  if (has(Option::Dryrun)) return false;
  const bool has_output_for_each = sources().size() > 1 && !has(Option::Output);
  if (tool == Tool::HostCompiler) {
    // The shim does not follow gcc's -x. And what looks like an object in a compile is the operand of some option.
    const auto is_unclear = [](const Argument& argument) {
      return argument.argv[0].starts_with("-x") || argument.file == FileKind::Linkable;
    };
    return phase() == Phase::Compile && has_output_for_each && !any(arguments, is_unclear);
  }
  if (tool != Tool::Nvcc) return false;
  if (phase() == Phase::Compile || phase() == Phase::DeviceOutput) return has_output_for_each;
  return (phase() == Phase::Link || phase() == Phase::Library) && !sources().empty();
}

bool Invocation::is_relocatable() const {
  return has(Option::DeviceCompile) || has(Option::Lto) || value(Option::Rdc) == "true";
}

}  // namespace nvcc_shim
