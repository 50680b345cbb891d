#include "cmdline/parser.h"

#include "cmdline/grammar.h"
#include "cmdline/quoting.h"

namespace nvcc_shim {
namespace {

constexpr size_t kDeepestOptionFile = 15;  // nvcc's own limit
// These bound the work for files that include others several times over.
constexpr int kMostOptionFiles = 1000;
constexpr size_t kMostWords = 500'000;
constexpr size_t kMostBytes = size_t{64} << 20U;

size_t most_words_in(std::string_view text) {
  size_t count = 0;
  for (size_t i = 0; i < text.size(); ++i) count += !is_space(text[i]) && (i == 0 || is_space(text[i - 1])) ? 1 : 0;
  return count;
}

class Parser {
 public:
  Parser(Invocation& invocation, const Surroundings& surroundings)
      : invocation_(invocation), surroundings_(surroundings) {}

  void read(std::span<const std::string> words, Origin origin) {
    while (!words.empty()) {
      Argument argument = read_argument(invocation_.tool, words);
      argument.origin = origin;
      words = words.subspan(argument.words.size());
      std::vector<OptionFile> files;
      if (argument.option == Option::OptionsFile) {
        files = load(argument.items);
        if (files.size() != argument.items.size()) argument.option = Option::Other;
      }
      invocation_.arguments.push_back(std::move(argument));
      for (const OptionFile& file : files) {
        open_files_.push_back(file.path);
        read(file.words, Origin::OptionsFile);
        open_files_.pop_back();
      }
    }
  }

 private:
  struct OptionFile {
    std::string path;
    Words words;
  };

  /// All of the files, or none.
  std::vector<OptionFile> load(const Words& paths) {
    if (!surroundings_.read_option_file || open_files_.size() >= kDeepestOptionFile) return {};
    const bool is_nvidia = invocation_.tool == Tool::Nvcc || invocation_.tool == Tool::Ptxas;
    std::vector<OptionFile> files;
    for (const std::string& path : paths) {
      if (has(open_files_, path) || ++files_read_ > kMostOptionFiles || is_over_limits()) return {};
      const auto text = surroundings_.read_option_file(path);
      if (!text) return {};
      bytes_read_ += text->size();
      words_read_ += most_words_in(*text);
      if (is_over_limits()) return {};
      files.push_back({path, is_nvidia ? split_option_file(*text) : split_response_file(*text)});
    }
    return files;
  }

  [[nodiscard]] bool is_over_limits() const { return words_read_ > kMostWords || bytes_read_ > kMostBytes; }

  Invocation& invocation_;
  const Surroundings& surroundings_;
  Words open_files_;
  int files_read_ = 0;
  size_t words_read_ = 0;
  size_t bytes_read_ = 0;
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
