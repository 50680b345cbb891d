#include "cmdline/link_line.h"

#include <map>

#include "base/paths.h"
#include "base/text.h"
#include "cmdline/parser.h"
#include "support/files.h"

namespace nvcc_shim {
namespace {

/// Follows the options that change how ld reads the inputs after them.
class InputReader {
 public:
  explicit InputReader(Strings dirs) : dirs_(std::move(dirs)) {}

  void read(size_t argument, size_t item, const std::string& arg) {
    const std::string_view option = std::string_view(arg).substr(arg.starts_with("--") ? 1 : 0);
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
    } else if (arg.starts_with("-l") || !arg.starts_with('-')) {
      const std::string path = arg.starts_with('-') ? find_library(arg.substr(2)) : arg;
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
    Strings candidates = {name.starts_with(':') ? name.substr(1) : "lib" + name + ".a"};
    if (!state_.static_only && !name.starts_with(':')) candidates.insert(candidates.begin(), "lib" + name + ".so");
    for (const std::string& dir : dirs_) {
      for (const std::string& candidate : candidates) {
        const fs::path path = fs::path(dir) / candidate;
        if (is_file(path)) return path.string();
      }
    }
    return "";
  }

  Strings dirs_;
  State state_;
  std::vector<State> saved_;
  bool value_follows_ = false;
  std::vector<LinkInput> inputs_;
};

/// The argument's items as ld would get them.
Strings linker_argv(const Argument& argument, Tool tool) {
  Strings argv = argument.items;
  switch (argument.option) {
    case Option::Input: return argv;
    case Option::Library:
      for (std::string& arg : argv) arg.insert(0, "-l");
      return argv;
    case Option::LinkerOptions:
      for (std::string& arg : argv) arg = replace_all(arg, "\"", "");
      return argv;
    case Option::Unknown:  // forwarded to the host compiler
      return argument.argv[0].starts_with("-Wl,") ? split(after(argument.argv[0], ","), ",") : Strings{};
    default: return tool == Tool::Linker && argument.argv.size() == 1 ? argument.argv : Strings{};
  }
}

Strings spell(const Argument& argument, const std::string& arg) {
  if (argument.option == Option::LinkerOptions) return {"-Xlinker", "\"" + arg + "\""};
  return {argument.option == Option::Unknown ? "-Wl," + arg : arg};
}

bool is_driver_library(const Argument& argument) {
  if (argument.option == Option::Input) {
    return starts_with_any(base_name(argument.value), {"crtend", "crtn.", "crtfastmath"});
  }
  if (argument.option == Option::Library) {
    return is_one_of(argument.value,
                     {"c", "m", "gcc", "gcc_s", "gcc_eh", "stdc++", "c++", "pthread", "gomp", "gfortran", "quadmath"});
  }
  return is_one_of(argument.argv[0],
                   {"--push-state", "--pop-state", "--as-needed", "--no-as-needed", "--start-group", "--end-group"});
}

Invocation insert(const Invocation& invocation, size_t position, const Strings& added) {
  Strings argv;
  for (size_t index = 0; index <= invocation.arguments.size(); ++index) {
    if (index == position) append(argv, added);
    if (index < invocation.arguments.size()) append(argv, flat_argv(invocation.arguments[index]));
  }
  return with_argv(invocation, argv);
}

}  // namespace

Strings library_dirs(const Invocation& invocation) {
  Strings dirs = invocation.items(Option::LibraryPath);
  for (const std::string& item : invocation.items(Option::LinkerOptions)) {
    if (item.starts_with("-L")) dirs.push_back(item.substr(2));
  }
  return dirs;
}

std::vector<LinkInput> link_inputs(const Invocation& invocation, const Strings& implicit_dirs) {
  Strings dirs = library_dirs(invocation);
  append(dirs, implicit_dirs);
  InputReader reader(dirs);
  // nvcc hands ld its input files first, then -Xlinker, then -l.
  const auto rank = [&](Option option) {
    if (invocation.tool == Tool::Linker || option == Option::Input) return 0;
    return option == Option::Library ? 2 : 1;
  };
  for (const int turn : {0, 1, 2}) {
    for (size_t index = 0; index < invocation.arguments.size(); ++index) {
      const Argument& argument = invocation.arguments[index];
      if (rank(argument.option) != turn) continue;
      const Strings argv = linker_argv(argument, invocation.tool);
      for (size_t item = 0; item < argv.size(); ++item) reader.read(index, item, argv[item]);
    }
  }
  return reader.take();
}

Strings forced_symbols(const Invocation& invocation) {
  Strings symbols;
  const Strings argv =
      invocation.tool == Tool::Linker ? flat_argv(invocation) : invocation.items(Option::LinkerOptions);
  for (size_t i = 0; i < argv.size(); ++i) {
    if (is_one_of(argv[i], {"-u", "--undefined"}) && i + 1 < argv.size()) symbols.push_back(argv[i + 1]);
    if (starts_with_any(argv[i], {"--undefined=", "--require-defined="})) symbols.emplace_back(after(argv[i], "="));
  }
  return symbols;
}

Invocation change_inputs(const Invocation& invocation, const std::vector<InputChange>& changes) {
  std::map<size_t, std::map<size_t, Strings>> changed;
  for (const InputChange& change : changes) changed[change.input.argument][change.input.item] = change.paths;
  Strings argv;
  for (size_t index = 0; index < invocation.arguments.size(); ++index) {
    const Argument& argument = invocation.arguments[index];
    const auto items = changed.find(index);
    if (items == changed.end()) {
      append(argv, flat_argv(argument));
      continue;
    }
    const Strings old = linker_argv(argument, invocation.tool);
    for (size_t item = 0; item < old.size(); ++item) {
      Strings paths = {old[item]};
      if (items->second.contains(item)) paths = items->second.at(item);
      for (const std::string& path : paths) append(argv, spell(argument, path));
    }
  }
  return with_argv(invocation, argv);
}

Invocation add_objects(const Invocation& invocation, const Strings& paths) {
  const auto first =
      std::find_if(invocation.arguments.begin(), invocation.arguments.end(), [](const Argument& argument) {
        const bool is_start_file = starts_with_any(base_name(argument.value), {"crt", "Scrt", "rcrt", "gcrt"});
        return argument.option == Option::Library || argument.argv[0].ends_with("-whole-archive") ||
               (argument.option == Option::Input && !is_start_file);
      });
  return insert(invocation, static_cast<size_t>(first - invocation.arguments.begin()), paths);
}

Invocation add_libraries(const Invocation& invocation, const Strings& argv) {
  size_t position = invocation.arguments.size();
  while (invocation.tool == Tool::Linker && position > 0 && is_driver_library(invocation.arguments[position - 1])) {
    --position;
  }
  return insert(invocation, position, argv);
}

}  // namespace nvcc_shim
