#include "cmdline/link_line.h"

#include <map>

#include "base/option_text.h"
#include "base/paths.h"
#include "base/text.h"
#include "cmdline/parser.h"
#include "cmdline/quoting.h"
#include "support/files.h"

namespace nvcc_shim {
namespace {

/// One element of the line that ld or the host compiler gets from an argument.
struct Item {
  std::string text;
  bool is_for_linker = true;  // and not one of the host compiler's own flags
};

std::vector<Item> items_for_linker(const Strings& argv) {
  std::vector<Item> items;
  for (const std::string& arg : argv) items.push_back({arg});
  return items;
}

/// The host compiler hands on what follows -Wl and -Xlinker, its -l and -L, and files that are no sources.
std::vector<Item> items_of_compiler_flags(const Strings& flags) {
  std::vector<Item> items;
  bool is_operand = false;
  for (const std::string& flag : flags) {
    if (flag.starts_with("-Wl,")) {
      append(items, items_for_linker(split(after(flag, ","), ",")));
    } else if (flag != "-Xlinker") {
      const bool is_file = !flag.starts_with('-') && is_one_of(extension(flag), {".a", ".so", ".o"});
      items.push_back({flag, is_operand || is_file || starts_with_any(flag, {"-l", "-L"})});
    }
    is_operand = is_one_of(flag, {"-Xlinker", "-l", "-L"});
  }
  return items;
}

std::vector<Item> items_of(const Argument& argument, Tool tool) {
  Strings argv = argument.items;
  switch (argument.option) {
    case Option::Input: break;
    case Option::Library:
      for (std::string& arg : argv) arg.insert(0, "-l");
      break;
    case Option::LibraryPath:
      for (std::string& arg : argv) arg.insert(0, "-L");
      break;
    // nvcc hands these two to a shell.
    case Option::LinkerOptions: argv = split_response_file(join(argv, " ")); break;
    case Option::CompilerOptions: return items_of_compiler_flags(split_response_file(join(argv, " ")));
    case Option::Unknown: return items_of_compiler_flags(argument.argv);
    default: {
      const bool is_script = is_one_of(before(argument.argv[0], "="), {"-T", "--script"});
      argv = tool == Tool::Linker && (argument.argv.size() == 1 || is_script) ? argument.argv : Strings{};
    }
  }
  return items_for_linker(argv);
}

Strings spell(const Argument& argument, const Item& item) {
  switch (argument.option) {
    case Option::LinkerOptions: return {"-Xlinker", "\"" + item.text + "\""};
    case Option::CompilerOptions: return host_option(shell_quote(item.is_for_linker ? "-Wl," + item.text : item.text));
    case Option::Unknown: return {item.is_for_linker ? "-Wl," + item.text : item.text};
    default: return {item.text};
  }
}

/// The value of one of ld's options, whether it is glued on, follows = or is the next item.
std::optional<std::string> value_of(std::string_view short_name, std::string_view long_name,
                                    const std::string& previous, const std::string& text) {
  if (previous == short_name || previous == long_name) return text;
  if (text.starts_with(short_name) && text != short_name) return text.substr(short_name.size());
  if (before(text, "=") == long_name && text != long_name) return std::string(after(text, "="));
  return std::nullopt;
}

/// Follows the options that change how ld reads the inputs after them.
class InputReader {
 public:
  InputReader(Strings dirs, std::function<Strings()> default_dirs)
      : dirs_(std::move(dirs)), default_dirs_(std::move(default_dirs)) {}

  void read(size_t argument, size_t position, const Item& item) {
    const std::string& text = item.text;
    if (starts_with_any(text, {"@", "-specs", "--specs"})) line_.has_unknown_inputs = true;
    if (!item.is_for_linker) return;
    const std::string previous = std::exchange(previous_, text);
    if (takes_other_value(previous)) return;

    std::string path;
    if (const auto name = value_of("-l", "--library", previous, text)) {
      path = search(*name);
      // The operand of a separate -l cannot give way to a path by itself.
      if (path.empty() || text == *name) {
        line_.has_unknown_inputs = true;
        return;
      }
    } else if (!starts_with_any(text, {"-", "@"})) {
      path = text;
    } else if (starts_with_any(text, {"-T", "--script="}) && text != "-T") {
      line_.has_unknown_inputs = true;
    }
    if (path.empty()) return change_state(text);
    line_.inputs.push_back({argument, position, path, state_.whole_archive});
  }

  LinkLine take() { return std::move(line_); }

 private:
  struct State {
    bool whole_archive = false;
    bool static_only = false;
  };

  static bool takes_other_value(std::string_view option) {
    return is_one_of(option.substr(option.starts_with("--") ? 1 : 0),
                     {"-soname", "-h", "-rpath", "-rpath-link", "-exclude-libs", "-Map", "-L", "-library-path", "-z",
                      "-u", "-version-script", "-dynamic-list"});
  }

  void change_state(std::string_view option) {
    option.remove_prefix(option.starts_with("--") ? 1 : 0);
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
    }
  }

  std::string search(const std::string& name) {
    std::string path = find_library(name, dirs_, state_.static_only);
    if (!path.empty() || !default_dirs_) return path;
    append(dirs_, std::exchange(default_dirs_, nullptr)());
    return find_library(name, dirs_, state_.static_only);
  }

  Strings dirs_;
  std::function<Strings()> default_dirs_;
  State state_;
  std::vector<State> saved_;
  std::string previous_;
  LinkLine line_;
};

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

std::string find_library(const std::string& name, const Strings& dirs, bool static_only) {
  Strings candidates = {name.starts_with(':') ? name.substr(1) : "lib" + name + ".a"};
  if (!static_only && !name.starts_with(':')) candidates.insert(candidates.begin(), "lib" + name + ".so");
  for (const std::string& dir : dirs) {
    for (const std::string& candidate : candidates) {
      const fs::path path = fs::path(dir) / candidate;
      if (is_file(path)) return path.string();
    }
  }
  return "";
}

Strings library_dirs(const Invocation& invocation) {
  Strings dirs;
  std::string previous;
  for (const Argument& argument : invocation.arguments) {
    if (argument.option == Option::Input) continue;
    for (const Item& item : items_of(argument, invocation.tool)) {
      const auto dir = value_of("-L", "--library-path", std::exchange(previous, item.text), item.text);
      if (dir && item.is_for_linker) dirs.push_back(*dir);
    }
  }
  return dirs;
}

LinkLine read_link_line(const Invocation& invocation, const std::function<Strings()>& default_dirs) {
  InputReader reader(library_dirs(invocation), default_dirs);
  // nvcc hands the host compiler its own flags first, then the input files, then -Xlinker, then -l.
  const auto turn_of = [&](Option option) {
    if (invocation.tool == Tool::Linker || option == Option::CompilerOptions) return 0;
    if (option == Option::Input) return 1;
    return option == Option::Library ? 3 : 2;
  };
  for (const int turn : {0, 1, 2, 3}) {
    for (size_t index = 0; index < invocation.arguments.size(); ++index) {
      const Argument& argument = invocation.arguments[index];
      if (turn_of(argument.option) != turn) continue;
      const std::vector<Item> items = items_of(argument, invocation.tool);
      for (size_t item = 0; item < items.size(); ++item) reader.read(index, item, items[item]);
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
    const std::vector<Item> old = items_of(argument, invocation.tool);
    for (size_t item = 0; item < old.size(); ++item) {
      std::vector<Item> now = {old[item]};
      if (items->second.contains(item)) now = items_for_linker(items->second.at(item));
      for (const Item& one : now) append(argv, spell(argument, one));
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
  if (invocation.tool != Tool::Linker) return insert(invocation, position, argv);
  // A driver may put more options after its end files, as conda's does with -rpath.
  for (const size_t index : invocation.find({Option::Input})) {
    if (base_name(invocation.arguments[index].value) == "crtn.o") position = index;
  }
  while (position > 0 && is_driver_library(invocation.arguments[position - 1])) --position;
  return insert(invocation, position, argv);
}

}  // namespace nvcc_shim
