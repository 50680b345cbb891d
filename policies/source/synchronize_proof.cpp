// A grid is not complete before its children are, so its own parent and the host wait for them either way. The wait
// matters only to what the block does after it. That may be to compute in registers, to meet at barriers, to launch
// more children into the stream that has the earlier ones, and to return.
#include "policies/source/synchronize_proof.h"

#include <fmt/core.h>

#include "base/ptx_flow.h"
#include "base/symbols.h"

namespace nvcc_shim {
namespace {

bool is_synchronize(const PtxInstruction& instruction) {
  return contains(instruction.callee(), "nvcc_shim_synchronize_point");
}

bool is_launch(const PtxInstruction& instruction) { return instruction.callee().starts_with("__cudaCDP2LaunchDevice"); }

/// The register that the last operand names, or that an address is formed from.
std::string_view base_of_address(const PtxInstruction& store) {
  const auto bracket = std::ranges::find(store.operands, "[");
  return bracket == store.operands.end() || bracket + 1 == store.operands.end() ? "" : *(bracket + 1);
}

/// The registers that hold the arguments' buffer of a launch.
std::set<std::string_view> argument_buffers(const PtxFunction& function) {
  std::set<std::string_view> registers;
  for (size_t index = 1; index < function.code.size(); ++index) {
    const PtxInstruction& result = function.code[index];
    if (function.code[index - 1].callee() == "__cudaCDP2GetParameterBufferV2" && !result.operands.empty()) {
      registers.insert(result.operands.front());
    }
  }
  return registers;
}

bool is_independent(const PtxInstruction& instruction, const std::set<std::string_view>& buffers) {
  if (instruction.is("call")) {
    return is_synchronize(instruction) ||
           is_one_of(instruction.callee(), {"__cudaCDP2GetParameterBufferV2", "__cudaCDP2LaunchDeviceV2",
                                            "__cudaCDP2GetLastError", "__cudaCDP2PeekAtLastError"});
  }
  if (instruction.is("ld") || instruction.is("st")) {
    // No child can reach these spaces, or write to them.
    const auto is_in = [&](std::string_view space) { return instruction.has_modifier(space); };
    if (any(std::array{"param", "local", "const"}, is_in)) return true;
    // Nor shared memory, but a store there may tell another thread that the children are done.
    if (is_in("shared")) return instruction.is("ld");
    return instruction.is("st") && buffers.contains(base_of_address(instruction));
  }
  if (any(instruction.operands, [](std::string_view operand) {
        return starts_with_any(operand, {"%clock", "%globaltimer"});
      })) {
    return false;
  }
  return instruction.is_barrier() ||
         is_one_of(before(instruction.opcode, "."),
                   {"abs", "add", "and",  "bfe",  "bfi", "bra", "cvt", "cvta", "div", "exit",
                    "fma", "mad", "max",  "min",  "mov", "mul", "neg", "not",  "or",  "prmt",
                    "rem", "ret", "selp", "setp", "shf", "shl", "shr", "sub",  "xor"});
}

/// The stream is the last argument, and so is stored last before the call.
bool launches_into_own_stream(const PtxFunction& function, size_t launch) {
  const std::vector<std::string_view>& stream = function.code[launch - (launch > 0 ? 1 : 0)].operands;
  if (function.code[launch].callee() != "__cudaCDP2LaunchDeviceV2" || stream.empty()) return false;
  const auto sets_it = [&](const PtxInstruction& other) {
    return !other.operands.empty() && other.operands[0] == stream.back();
  };
  const std::vector<PtxInstruction> setters = those_where(function.code, sets_it);
  return stream.back() == "0" || (setters.size() == 1 && setters[0].is("mov") && setters[0].operands.back() == "0");
}

/// Children start in order only within one stream. Any launch of the module may come before the synchronize.
bool keeps_launches_in_order(const std::vector<PtxFunction>& module, const PtxFunction& kernel) {
  const auto calls_unknown_code = [&](const PtxInstruction& instruction) {
    const std::string_view callee = instruction.callee();
    if (callee.empty() || is_driver_supplied(callee) || callee.starts_with("__cudaCDP2")) return false;
    return !any(module, [&](const PtxFunction& function) { return function.name == callee; });
  };
  return all(module, [&](const PtxFunction& function) {
    if (function.is_kernel && &function != &kernel) return true;
    return !any(function.code, calls_unknown_code) &&
           all(function.find(is_launch), [&](size_t launch) { return launches_into_own_stream(function, launch); });
  });
}

/// A thread that returns, or comes to a barrier, counts as having arrived at any. So after it has waited, it may
/// release other threads from each barrier that it has not passed for good.
std::vector<size_t> barriers_released_by(const PtxFunction& kernel, size_t synchronize) {
  return those_where(kernel.find(&PtxInstruction::is_barrier), [&](size_t barrier) {
    const auto is_this = [&](size_t index) { return index == barrier; };
    const bool can_be_skipped = barrier != 0 && kernel.after({0}, is_this).contains(synchronize);
    return can_be_skipped || kernel.after({barrier}).contains(barrier);
  });
}

std::string find_dependence(const std::vector<PtxFunction>& module, const PtxFunction& function, size_t synchronize) {
  const std::string name = unqualified_name(std::string(function.name));
  if (!function.is_kernel) return fmt::format("it is in the device function {}, whose callers go on after it", name);
  std::vector<size_t> starts = {synchronize};
  // There the wait also keeps the launches from piling up beyond their limit.
  if (function.after(starts).contains(synchronize)) return fmt::format("it is in a loop of {}", name);
  append(starts, barriers_released_by(function, synchronize));

  const std::set<std::string_view> buffers = argument_buffers(function);
  for (const size_t index : function.after(starts)) {
    const PtxInstruction& instruction = function.code[index];
    if (!is_independent(instruction, buffers)) {
      return fmt::format("{} goes on to use memory or call a function after it", name);
    }
    if (is_launch(instruction) && !keeps_launches_in_order(module, function)) {
      return fmt::format("{} launches after it, and not all launches are known to share one stream", name);
    }
  }
  return "";
}

}  // namespace

std::string find_dependence_on_synchronize(std::string_view ptx) {
  const std::vector<PtxFunction> module = read_ptx_functions(ptx);
  for (const PtxFunction& function : module) {
    for (const size_t synchronize : function.find(is_synchronize)) {
      std::string reason = find_dependence(module, function, synchronize);
      if (!reason.empty()) return reason;
    }
  }
  return "";
}

}  // namespace nvcc_shim
