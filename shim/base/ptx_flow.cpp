#include "base/ptx_flow.h"

#include <map>

namespace nvcc_shim {
namespace {

bool is_token_char(char c) { return is_name_char(c) || c == '$' || c == '%' || c == '.'; }

/// Reads from after a function's opening brace to its closing one.
class BodyReader {
 public:
  explicit BodyReader(std::string_view& text) : text_(text) {}

  std::vector<PtxInstruction> read() {
    int depth = 1;
    while (depth > 0) {
      const std::string_view token = next_ptx_token(text_);
      if (token.empty()) break;
      if (token == "{" || token == "}") {
        depth += token == "{" ? 1 : -1;
      } else if (text_.starts_with(':') && !text_.starts_with("::")) {
        text_.remove_prefix(1);
        labels_.emplace(token, code_.size());
      } else if (token != ";") {
        read_statement(token);
      }
    }
    for (size_t index = 0; index < code_.size(); ++index) connect(index);
    return std::move(code_);
  }

 private:
  void read_statement(std::string_view token) {
    const bool is_guarded = token == "@";
    if (is_guarded) {
      if (next_ptx_token(text_) == "!") next_ptx_token(text_);
      token = next_ptx_token(text_);
    }
    PtxInstruction instruction{token};
    for (token = next_ptx_token(text_); !token.empty() && token != ";"; token = next_ptx_token(text_)) {
      instruction.operands.push_back(token);
    }
    if (instruction.opcode.empty() || instruction.opcode.starts_with('.')) return;
    if (is_guarded) guarded_.insert(code_.size());
    code_.push_back(std::move(instruction));
  }

  // Blocks of inline assembly may share a label's name, and a jump table may lead to any label.
  void connect(size_t index) {
    PtxInstruction& instruction = code_[index];
    if (instruction.is("brx")) {
      for (const auto& [name, target] : labels_) instruction.next.push_back(target);
    } else if (instruction.is("bra")) {
      const auto [first, last] = labels_.equal_range(first_ptx_name(instruction.operands));
      for (auto label = first; label != last; ++label) instruction.next.push_back(label->second);
    }
    const bool leaves = is_one_of(before(instruction.opcode, "."), {"bra", "brx", "ret", "exit", "trap"});
    if (!leaves || guarded_.contains(index)) instruction.next.push_back(index + 1);
    std::erase(instruction.next, code_.size());
  }

  std::string_view& text_;
  std::vector<PtxInstruction> code_;
  std::multimap<std::string_view, size_t> labels_;
  std::set<size_t> guarded_;
};

}  // namespace

std::string_view next_ptx_token(std::string_view& text) {
  while (!text.empty()) {
    size_t length = 1;
    while (is_token_char(text[0]) && length < text.size() && is_token_char(text[length])) ++length;
    const std::string_view token = text.substr(0, length);
    if (text.starts_with("//") || is_one_of(token, {".loc", ".file", ".version", ".target", ".address_size"})) {
      text.remove_prefix(before(text, "\n").size());
      continue;
    }
    text.remove_prefix(length);
    if (!is_space(token[0])) return token;
  }
  return {};
}

std::string_view first_ptx_name(const std::vector<std::string_view>& tokens) {
  int depth = 0;
  for (const std::string_view token : tokens) {
    if (token == "(") ++depth;
    if (token == ")") --depth;
    if (depth == 0 && is_token_char(token[0]) && token[0] != '.' && !is_digit(token[0])) return token;
  }
  return {};
}

bool PtxInstruction::has_modifier(std::string_view modifier) const { return has(split(opcode, "."), modifier); }

std::string_view PtxInstruction::callee() const { return is("call") ? first_ptx_name(operands) : std::string_view(); }

std::set<size_t> PtxFunction::after(std::vector<size_t> starts, const std::function<bool(size_t)>& stops) const {
  std::set<size_t> reached;
  while (!starts.empty()) {
    const size_t index = starts.back();
    starts.pop_back();
    for (const size_t next : code[index].next) {
      if (reached.insert(next).second && !(stops && stops(next))) starts.push_back(next);
    }
  }
  return reached;
}

std::vector<size_t> PtxFunction::find(const std::function<bool(const PtxInstruction&)>& test) const {
  std::vector<size_t> found;
  for (size_t index = 0; index < code.size(); ++index) {
    if (test(code[index])) found.push_back(index);
  }
  return found;
}

std::vector<PtxFunction> read_ptx_functions(std::string_view module) {
  std::vector<PtxFunction> functions;
  std::vector<std::string_view> head;
  for (std::string_view token = next_ptx_token(module); !token.empty(); token = next_ptx_token(module)) {
    if (token == "{" && (has(head, ".entry") || has(head, ".func"))) {
      functions.push_back({first_ptx_name(head), has(head, ".entry"), BodyReader(module).read()});
      head.clear();
    } else if (token == ";" || token == "}") {
      head.clear();
    } else {
      head.push_back(token);
    }
  }
  return functions;
}

}  // namespace nvcc_shim
