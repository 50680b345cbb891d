// Text as Windows programs save it.
#pragma once

#include <string>
#include <string_view>

namespace nvcc_shim {

/// Turns a file's bytes into UTF-8 without a byte order mark, piece by piece.
class TextDecoder {
 public:
  /// The first piece decides the encoding. Every piece but the last must have an even size.
  std::string decode(std::string_view bytes);

 private:
  enum class Encoding { Undecided, Utf8, Utf16Little, Utf16Big };
  Encoding encoding_ = Encoding::Undecided;
};

}  // namespace nvcc_shim
