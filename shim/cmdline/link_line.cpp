#include "cmdline/link_line.h"

#include <map>

#include "base/text.h"
#include "cmdline/parser.h"
#include "support/files.h"

namespace nvcc_shim {
namespace {

/// Follows the options that change how ld reads the inputs after them.
class InputReader {
 public:
  explicit InputReader(Words folders) : folders_(std::move(folders)) {}

  void read(size_t argument, size_t item, const std::string& word) {
    const std::string_view option = std::string_view(word).substr(word.starts_with("--") ? 1 : 0);
    if (std::exchange(value_follows_, is_one_of(option, {"-soname", "-h", "-rpath", "-exclude-libs", "-Map"}))) return;
    if (option == "-whole-archive" || option == "-no-whole-archive") {
      state_.whole_archive = option == "-whole-archive";
    } else if (is_one_of(option, {"-Bstatic", "-static", "-dn", "-non_shared"})) {
      state_.static_only = true;
    } else if (is_one_of(option, {"-Bdynamic", "-dy", "-call_shared"})) {
      state_.static_only = false;
    } else if (option == "-push-state") {
      saved_.push_back(state_);
    } else if (option == "-pop-state" && !saved_.empty()) {
      state_ = saved_.back();
      saved_.pop_back();
    } else if (word.starts_with("-l") || !word.starts_with('-')) {
      const std::string path = word.starts_with('-') ? find_library(word.substr(2)) : word;
      if (!path.empty()) inputs_.push_back({argument, item, path, state_.whole_archive});
    }
  }

  std::vector<LinkInput> take() { return std::move(inputs_); }

 private:
  struct State {
    bool whole_archive = false;
    bool static_only = false;
  };

  [[nodiscard]] std::string find_library(const std::string& name) const {
    Words candidates = {name.starts_with(':') ? name.substr(1) : "lib" + name + ".a"};
    if (!state_.static_only && !name.starts_with(':')) candidates.insert(candidates.begin(), "lib" + name + ".so");
    for (const std::string& folder : folders_) {
      for (const std::string& candidate : candidates) {
        const fs::path path = fs::path(folder) / candidate;
        if (is_file(path)) return path.string();
      }
    }
    return "";
  }

  Words folders_;
  State state_;
  std::vector<State> saved_;
  bool value_follows_ = false;
  std::vector<LinkInput> inputs_;
};

/// The argument's items as ld would get them.
Words linker_words(const Argument& argument, Tool tool) {
  Words words = argument.items;
  switch (argument.option) {
    case Option::Input: return words;
    case Option::Library:
      for (std::string& word : words) word.insert(0, "-l");
      return words;
    case Option::LinkerOptions:
      for (std::string& word : words) word = replace_all(word, "\"", "");
      return words;
    case Option::Unknown:  // forwarded to the host compiler
      return argument.words[0].starts_with("-Wl,") ? split(after(argument.words[0], ","), ",") : Words{};
    default: return tool == Tool::Linker && argument.words.size() == 1 ? argument.words : Words{};
  }
}

Words spell(const Argument& argument, const std::string& word) {
  if (argument.option == Option::LinkerOptions) return {"-Xlinker", "\"" + word + "\""};
  return {argument.option == Option::Unknown ? "-Wl," + word : word};
}

bool is_driver_library(const Argument& argument) {
  if (argument.option == Option::Input) {
    return starts_with_any(base_name(argument.value), {"crtend", "crtn.", "crtfastmath"});
  }
  if (argument.option == Option::Library) {
    return is_one_of(argument.value,
                     {"c", "m", "gcc", "gcc_s", "gcc_eh", "stdc++", "c++", "pthread", "gomp", "gfortran", "quadmath"});
  }
  return is_one_of(argument.words[0],
                   {"--push-state", "--pop-state", "--as-needed", "--no-as-needed", "--start-group", "--end-group"});
}

Invocation insert(const Invocation& invocation, size_t position, const Words& added) {
  Words words;
  for (size_t index = 0; index <= invocation.arguments.size(); ++index) {
    if (index == position) append(words, added);
    if (index < invocation.arguments.size()) append(words, flat_words(invocation.arguments[index]));
  }
  return with_words(invocation, words);
}

}  // namespace

Words library_folders(const Invocation& invocation) {
  Words folders = invocation.items(Option::LibraryPath);
  for (const std::string& item : invocation.items(Option::LinkerOptions)) {
    if (item.starts_with("-L")) folders.push_back(item.substr(2));
  }
  return folders;
}

std::vector<LinkInput> link_inputs(const Invocation& invocation, const Words& implicit_folders) {
  Words folders = library_folders(invocation);
  append(folders, implicit_folders);
  InputReader reader(folders);
  // nvcc hands ld its input files first, then -Xlinker, then -l.
  const auto rank = [&](Option option) {
    return invocation.tool == Tool::Linker || option == Option::Input ? 0 : option == Option::Library ? 2 : 1;
  };
  for (const int turn : {0, 1, 2}) {
    for (size_t index = 0; index < invocation.arguments.size(); ++index) {
      const Argument& argument = invocation.arguments[index];
      if (rank(argument.option) != turn) continue;
      const Words words = linker_words(argument, invocation.tool);
      for (size_t item = 0; item < words.size(); ++item) reader.read(index, item, words[item]);
    }
  }
  return reader.take();
}

Words forced_symbols(const Invocation& invocation) {
  Words symbols;
  const Words words =
      invocation.tool == Tool::Linker ? flat_words(invocation) : invocation.items(Option::LinkerOptions);
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_one_of(words[i], {"-u", "--undefined"}) && i + 1 < words.size()) symbols.push_back(words[i + 1]);
    if (starts_with_any(words[i], {"--undefined=", "--require-defined="})) symbols.emplace_back(after(words[i], "="));
  }
  return symbols;
}

Invocation change_inputs(const Invocation& invocation, const std::vector<InputChange>& changes) {
  std::map<size_t, std::map<size_t, Words>> changed;
  for (const InputChange& change : changes) changed[change.input.argument][change.input.item] = change.paths;
  Words words;
  for (size_t index = 0; index < invocation.arguments.size(); ++index) {
    const Argument& argument = invocation.arguments[index];
    const auto items = changed.find(index);
    if (items == changed.end()) {
      append(words, flat_words(argument));
      continue;
    }
    const Words old = linker_words(argument, invocation.tool);
    for (size_t item = 0; item < old.size(); ++item) {
      const auto paths = items->second.find(item);
      for (const std::string& word : paths == items->second.end() ? Words{old[item]} : paths->second) {
        append(words, spell(argument, word));
      }
    }
  }
  return with_words(invocation, words);
}

Invocation add_objects(const Invocation& invocation, const Words& paths) {
  const auto first =
      std::find_if(invocation.arguments.begin(), invocation.arguments.end(), [](const Argument& argument) {
        const bool is_start_file = starts_with_any(base_name(argument.value), {"crt", "Scrt", "rcrt", "gcrt"});
        return argument.option == Option::Library || argument.words[0].ends_with("-whole-archive") ||
               (argument.option == Option::Input && !is_start_file);
      });
  return insert(invocation, static_cast<size_t>(first - invocation.arguments.begin()), paths);
}

Invocation add_libraries(const Invocation& invocation, const Words& words) {
  size_t position = invocation.arguments.size();
  while (invocation.tool == Tool::Linker && position > 0 && is_driver_library(invocation.arguments[position - 1])) {
    --position;
  }
  return insert(invocation, position, words);
}

}  // namespace nvcc_shim
