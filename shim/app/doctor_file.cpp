// nvcc-shim doctor FILE: where a program, library or object can run.
#include <fmt/core.h>

#include "app/commands.h"
#include "base/coverage.h"
#include "base/symbols.h"
#include "base/targets.h"
#include "objects/archive.h"
#include "objects/device_code.h"
#include "support/error.h"

namespace nvcc_shim {
namespace {

constexpr int kFutureGpu = 990;

std::string gpus_served(const DeviceCode& code) {
  Strings names;
  for (const int gpu : {20, 21, 30, 32, 35, 37, 50, 52,  53,  60,  61,  62,  70, 72,
                        75, 80, 86, 87, 88, 89, 90, 100, 101, 103, 110, 120, 121}) {
    if (modules_without_code(code, gpu).empty()) names.push_back(Arch::machine(gpu).name());
  }
  if (names.empty()) return "no GPU runs all of it";
  const bool serves_future = modules_without_code(code, kFutureGpu).empty();
  return join(names, " ") + (serves_future ? ", and newer GPUs through PTX" : "; no newer GPU, for want of PTX");
}

struct Coverage {
  std::string text;
  bool is_complete = false;
};

Coverage coverage_of(const DeviceCode& code, const std::vector<int>& gpus, std::optional<Release> driver) {
  Strings verdicts;
  bool is_complete = true;
  for (const int gpu : gpus) {
    std::string verdict = " is among them";
    if (!modules_without_code(code, gpu, driver).empty()) {
      is_complete = false;
      verdict = " is NOT among them";
      if (driver && modules_without_code(code, gpu).empty()) {
        verdict = " has only PTX, which this driver (CUDA " + driver->text() + ") is too old for";
      }
    }
    verdicts.push_back(Arch::machine(gpu).name() + verdict);
  }
  return {join(verdicts, "; "), is_complete};
}

/// Nothing without a toolkit, whose help it takes to ask the driver.
std::optional<std::vector<int>> local_gpus(Workspace& workspace) {
  try {
    return workspace.toolkits.local_gpus(workspace.find_toolkit());
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Says whether the code serves this machine's GPUs and those that the `target` setting lists. With neither to hold
/// it against, nothing is proved.
bool print_coverage(Workspace& workspace, const DeviceCode& code) {
  const auto gpus = local_gpus(workspace);
  const Coverage local = coverage_of(code, gpus.value_or(std::vector<int>{}), workspace.toolkits.driver());
  const Coverage listed = coverage_of(code, listed_gpus(workspace.settings.text("target")), std::nullopt);
  const std::string absent = gpus ? "no GPU found" : "unknown without a toolkit";
  print(fmt::format("this machine:  {}\n", local.text.empty() ? absent : local.text));
  if (!listed.text.empty()) print(fmt::format("target:        {}\n", listed.text));
  return local.is_complete && listed.is_complete && !(local.text.empty() && listed.text.empty());
}

Strings sources_to_device_link(Container& file) {
  Strings registered;
  for (const Container::Item& item : file.items()) append(registered, item.object.registered_modules());
  Strings sources;
  for (const Container::Item& item : file.items()) {
    for (const std::string& id : item.object.unregistered_modules()) {
      if (!has(registered, id)) add_once(sources, source_of_module(id));
    }
  }
  return sources;
}

/// Returns whether the file is known to need no GPU.
bool describe_file_without_code(Container& file, const std::string& path) {
  if (any(file.items(), [](const Container::Item& item) { return item.object.form() == Form::Opaque; })) {
    print(path + " was compiled with -flto, which hides any device code until it is linked\n");
    return false;
  }
  const auto is_object = [](const Container::Item& item) { return item.object.form() != Form::Other; };
  if (!is_archive(file.bytes()) && !any(file.items(), is_object)) {
    throw Error(path + (status_of(path) ? " is no program, library or object" : " does not exist"));
  }
  print(path + " holds no device code\n");
  return true;
}

}  // namespace

bool describe_file(Workspace& workspace, const std::string& path) {
  Container file(path);
  DeviceCode code = read_device_code(file);
  if (code.modules.empty()) code = read_device_code(file, /*keeps_empty=*/true);
  if (code.modules.empty()) return describe_file_without_code(file, path);

  print(fmt::format("device code:   {}\n", join(names_of(archs_of(code.modules)), " ")));
  print(fmt::format("runs on:       {}\n", gpus_served(code)));
  const bool is_covered = print_coverage(workspace, code);
  const Strings unlinked = sources_to_device_link(file);
  print(fmt::format("device link:   {}\n", unlinked.empty() ? "not needed" : "still needed, for " + listing(unlinked)));
  return is_covered;
}

}  // namespace nvcc_shim
