#include "cmdline/parser.h"

#include <map>

#include "base/paths.h"
#include "cmdline/grammar.h"
#include "cmdline/quoting.h"

namespace nvcc_shim {
namespace {

constexpr size_t kDeepestOptionFile = 15;  // nvcc's own limit
// These bound the work for files that include others several times over.
constexpr int kMaxOptionFiles = 1000;
constexpr size_t kMaxArguments = 500'000;
constexpr size_t kMaxBytes = size_t{64} << 20U;

size_t max_arguments_in(std::string_view text) {
  size_t count = 0;
  for (size_t i = 0; i < text.size(); ++i) count += !is_space(text[i]) && (i == 0 || is_space(text[i - 1])) ? 1 : 0;
  return count;
}

class Parser {
 public:
  Parser(Invocation& invocation, const ParseContext& context) : invocation_(invocation), context_(context) {}

  void read(std::span<const std::string> argv, const Origin& origin) {
    while (!argv.empty()) {
      Argument argument = read_argument(invocation_.tool, argv);
      argument.origin = origin;
      argv = argv.subspan(argument.argv.size());
      std::vector<OptionFile> files;
      if (argument.option == Option::OptionsFile) {
        files = load(argument.items);
        if (files.size() != argument.items.size()) argument.option = Option::Other;
      }
      invocation_.arguments.push_back(std::move(argument));
      for (const OptionFile& file : files) {
        open_files_.push_back(file.path);
        read(file.argv, {Origin::Kind::OptionsFile, file.path});
        open_files_.pop_back();
      }
    }
  }

 private:
  struct OptionFile {
    std::string path;
    Strings argv;
  };

  /// All of the files, or none.
  std::vector<OptionFile> load(const Strings& paths) {
    if (!context_.read_option_file || open_files_.size() >= kDeepestOptionFile) return {};
    const bool is_nvidia = invocation_.tool == Tool::Nvcc || invocation_.tool == Tool::Ptxas;
    std::vector<OptionFile> files;
    for (const std::string& path : paths) {
      if (has(open_files_, path) || ++files_read_ > kMaxOptionFiles || is_over_limits()) return {};
      const auto text = context_.read_option_file(path);
      if (!text) return {};
      bytes_read_ += text->size();
      arguments_read_ += max_arguments_in(*text);
      if (is_over_limits()) return {};
      files.push_back({path, is_nvidia ? split_option_file(*text) : split_response_file(*text)});
    }
    return files;
  }

  [[nodiscard]] bool is_over_limits() const { return arguments_read_ > kMaxArguments || bytes_read_ > kMaxBytes; }

  Invocation& invocation_;
  const ParseContext& context_;
  Strings open_files_;
  int files_read_ = 0;
  size_t arguments_read_ = 0;
  size_t bytes_read_ = 0;
};

/// -x covers every input, even objects and those before it.
FileKind kind_of(Tool tool, const std::string& path, const std::string& language) {
  if (tool == Tool::Linker) return FileKind::Linkable;
  if (tool == Tool::CMake) return FileKind::Unknown;
  if (!language.empty()) return language == "cu" ? FileKind::CudaSource : FileKind::HostSource;
  const std::string type = extension(path);
  if (is_one_of(type, {".o", ".obj", ".a", ".lib", ".so", ".res"})) return FileKind::Linkable;
  if (is_one_of(type, {".cu", ".cup"})) return tool == Tool::Nvcc ? FileKind::CudaSource : FileKind::HostSource;
  return is_one_of(type, {".c", ".cc", ".cpp", ".cxx", ".i", ".ii", ".s", ".S"}) ? FileKind::HostSource
                                                                                 : FileKind::Unknown;
}

/// An argument that the old command has too keeps its origin, and equal ones are paired in order. The rest are new.
void inherit_origins(const Invocation& old, Invocation& changed) {
  std::multimap<Strings, const Origin*> origins;
  for (const Argument& argument : old.arguments) origins.emplace(argument.argv, &argument.origin);
  for (Argument& argument : changed.arguments) {
    const auto same = origins.lower_bound(argument.argv);
    if (same == origins.end() || same->first != argument.argv) {
      argument.origin = {Origin::Kind::Shim};
      continue;
    }
    argument.origin = *same->second;
    origins.erase(same);
  }
}

}  // namespace

Invocation parse(Tool tool, const std::string& program, const Strings& argv, const ParseContext& context) {
  Invocation invocation{tool, program};
  invocation.arguments.reserve(argv.size());
  Parser parser(invocation, context);
  parser.read(split_environment_flags(context.prepend_flags), {Origin::Kind::Environment, "NVCC_PREPEND_FLAGS"});
  parser.read(argv, {Origin::Kind::CommandLine});
  parser.read(split_environment_flags(context.append_flags), {Origin::Kind::Environment, "NVCC_APPEND_FLAGS"});
  const std::string language = invocation.value(Option::Language);
  for (Argument& argument : invocation.arguments) {
    if (argument.option == Option::Input) argument.file = kind_of(tool, argument.value, language);
  }
  return invocation;
}

Strings command_line(const Invocation& invocation) {
  Strings argv;
  for (const Argument& argument : invocation.arguments) {
    if (argument.origin.kind == Origin::Kind::CommandLine) append(argv, argument.argv);
  }
  return argv;
}

Strings flat_argv(const Argument& argument) {
  return argument.option == Option::OptionsFile ? Strings{} : argument.argv;
}

Strings flat_argv(const Invocation& invocation) {
  Strings argv;
  for (const Argument& argument : invocation.arguments) append(argv, flat_argv(argument));
  return argv;
}

Invocation with_argv(const Invocation& invocation, const Strings& argv) {
  Invocation result = parse(invocation.tool, invocation.program, argv);
  result.edited = true;
  inherit_origins(invocation, result);
  return result;
}

Invocation rewrite(const Invocation& invocation, std::initializer_list<Option> dropped, const Strings& added) {
  Strings argv;
  for (const Argument& argument : invocation.arguments) {
    if (!has(dropped, argument.option)) append(argv, flat_argv(argument));
  }
  append(argv, added);
  return with_argv(invocation, argv);
}

}  // namespace nvcc_shim
