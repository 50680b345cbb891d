#include "facts/output_facts.h"

#include "cmdline/derive.h"
#include "objects/container.h"
#include "objects/device_code.h"
#include "objects/device_symbols.h"
#include "objects/ptx.h"

namespace nvcc_shim {
namespace {

void for_each_fatbin(const Invocation& command, const std::function<void(const Fatbin&)>& visit) {
  for (const std::string& output : outputs_of(command)) {
    Container container(output);
    for (const Container::Item& item : container.items()) {
      for (const Fatbin& fatbin : item.object.fatbins()) visit(fatbin);
    }
  }
}

}  // namespace

const std::vector<DeviceSymbols>& LiveOutputFacts::device_symbols() {
  if (symbols_) return *symbols_;
  std::vector<DeviceSymbols>& symbols = symbols_.emplace();
  for_each_fatbin(command_, [&](const Fatbin& fatbin) { add_symbols(fatbin, symbols.emplace_back()); });
  return symbols;
}

std::vector<Archs> LiveOutputFacts::device_archs() {
  std::vector<Archs> archs;
  for_each_fatbin(command_, [&](const Fatbin& fatbin) { archs.push_back(archs_of(fatbin)); });
  return archs;
}

DeviceCode LiveOutputFacts::device_code() {
  Container file(outputs_of(command_).at(0));
  return read_device_code(file);
}

Symbols LiveOutputFacts::certain_calls() {
  Symbols calls;
  for_each_fatbin(command_, [&](const Fatbin& fatbin) {
    for (const std::string& text : ptx_in(fatbin)) calls.merge(PtxModule(text).certain_calls());
  });
  return calls;
}

Strings LiveOutputFacts::ptx() {
  Strings texts;
  for_each_fatbin(command_, [&](const Fatbin& fatbin) { append(texts, ptx_in(fatbin)); });
  return texts;
}

}  // namespace nvcc_shim
