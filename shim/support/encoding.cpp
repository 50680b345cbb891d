#include "support/encoding.h"

#include <boost/locale/encoding_utf.hpp>

namespace nvcc_shim {

std::string TextDecoder::decode(std::string_view bytes) {
  const bool is_first = encoding_ == Encoding::Undecided;
  if (is_first) {
    // Without a mark, UTF-16 shows by the zero byte of its first, ASCII, character.
    const bool is_little = bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0);
    const bool is_big = bytes.starts_with("\xfe\xff") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0);
    encoding_ = Encoding::Utf8;
    if (is_little) encoding_ = Encoding::Utf16Little;
    if (is_big) encoding_ = Encoding::Utf16Big;
  }
  std::string text;
  if (encoding_ == Encoding::Utf8) {
    text = bytes;
  } else {
    const size_t high = encoding_ == Encoding::Utf16Little ? 1 : 0;
    std::u16string units(bytes.size() / 2, u'\0');
    for (size_t i = 0; i < units.size(); ++i) {
      units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * i + high]) << 8U |
                                       static_cast<unsigned char>(bytes[2 * i + 1 - high]));
    }
    text = boost::locale::conv::utf_to_utf<char>(units);
  }
  constexpr std::string_view kMark = "\ufeff";
  if (is_first && text.starts_with(kMark)) text.erase(0, kMark.size());
  return text;
}

}  // namespace nvcc_shim
