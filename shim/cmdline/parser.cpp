#include "cmdline/parser.h"

#include "cmdline/grammar.h"
#include "cmdline/words.h"

namespace nvcc_shim {
namespace {

constexpr int kDeepestOptionFile = 15;  // nvcc's own limit
constexpr int kMostOptionFiles = 1000;  // ends files that include each other several times over

class Parser {
 public:
  Parser(Invocation& invocation, const Surroundings& surroundings)
      : invocation_(invocation), surroundings_(surroundings) {}

  void read(std::span<const std::string> words, Origin origin, int depth = 0) {
    while (!words.empty()) {
      Argument argument = read_argument(invocation_.tool, words);
      argument.origin = origin;
      words = words.subspan(argument.words.size());
      std::vector<Words> contents;
      if (argument.option == Option::OptionsFile && !load(argument.items, depth, contents)) {
        argument.option = Option::Other;
      }
      invocation_.arguments.push_back(std::move(argument));
      for (const Words& content : contents) read(content, Origin::OptionsFile, depth + 1);
    }
  }

 private:
  bool load(const Words& paths, int depth, std::vector<Words>& contents) {
    if (!surroundings_.read_option_file || depth >= kDeepestOptionFile) return false;
    const bool is_nvidia = invocation_.tool == Tool::Nvcc || invocation_.tool == Tool::Ptxas;
    for (const std::string& path : paths) {
      const auto text = ++files_read_ > kMostOptionFiles ? std::nullopt : surroundings_.read_option_file(path);
      if (!text) {
        contents.clear();
        return false;
      }
      contents.push_back(is_nvidia ? split_option_file(*text) : split_response_file(*text));
    }
    return true;
  }

  Invocation& invocation_;
  const Surroundings& surroundings_;
  int files_read_ = 0;
};

/// -x covers every input, even objects and those before it.
FileKind kind_of(Tool tool, const std::string& path, const std::string& language) {
  if (tool == Tool::Linker) return FileKind::Linkable;
  if (!language.empty()) return language == "cu" ? FileKind::CudaSource : FileKind::HostSource;
  const std::string type = extension(path);
  if (is_one_of(type, {".o", ".obj", ".a", ".lib", ".so", ".res"})) return FileKind::Linkable;
  if (is_one_of(type, {".cu", ".cup"})) return tool == Tool::Nvcc ? FileKind::CudaSource : FileKind::HostSource;
  return is_one_of(type, {".c", ".cc", ".cpp", ".cxx", ".i", ".ii", ".s", ".S"}) ? FileKind::HostSource
                                                                                 : FileKind::Unknown;
}

}  // namespace

Invocation parse(Tool tool, const std::string& program, const Words& words, const Surroundings& surroundings) {
  Invocation invocation{tool, program};
  invocation.arguments.reserve(words.size());
  Parser parser(invocation, surroundings);
  parser.read(split_environment_flags(surroundings.prepend_flags), Origin::Environment);
  parser.read(words, Origin::CommandLine);
  parser.read(split_environment_flags(surroundings.append_flags), Origin::Environment);
  const std::string language = invocation.value(Option::Language);
  for (Argument& argument : invocation.arguments) {
    if (argument.option == Option::Input) argument.file = kind_of(tool, argument.value, language);
  }
  return invocation;
}

Words command_line(const Invocation& invocation) {
  Words words;
  for (const Argument& argument : invocation.arguments) {
    if (argument.origin == Origin::CommandLine) append(words, argument.words);
  }
  return words;
}

Words flat_words(const Argument& argument) { return argument.option == Option::OptionsFile ? Words{} : argument.words; }

Words flat_words(const Invocation& invocation) {
  Words words;
  for (const Argument& argument : invocation.arguments) append(words, flat_words(argument));
  return words;
}

Invocation with_words(const Invocation& invocation, const Words& words) {
  Invocation result = parse(invocation.tool, invocation.program, words);
  result.edited = true;
  return result;
}

Invocation rewrite(const Invocation& invocation, std::initializer_list<Option> dropped, const Words& added) {
  Words words;
  for (const Argument& argument : invocation.arguments) {
    if (!has(dropped, argument.option)) append(words, flat_words(argument));
  }
  append(words, added);
  return with_words(invocation, words);
}

}  // namespace nvcc_shim
