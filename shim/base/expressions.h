// What can be told of a C++ expression from its tokens alone.
#pragma once

#include <span>
#include <string_view>

#include "base/tokenizer.h"

namespace nvcc_shim {

using Tokens = std::span<const Token>;

/// The source from the first token to the last. There must be one.
std::string_view text_of(Tokens tokens);

/// `tokens` follow a function's name. Nothing if no call starts there.
Tokens argument_at(Tokens tokens, int position);

/// Whether the expression's value can be a string literal, as behind a cast and in `c ? "a" : name`.
/// A literal that is passed to a function, compared or used as a key does not count.
bool yields_literal(Tokens expression);

}  // namespace nvcc_shim
