#include "support/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace nvcc_shim {

std::string hash_of(std::string_view bytes) {
  XXH128_canonical_t digest;
  XXH128_canonicalFromHash(&digest, XXH3_128bits(bytes.data(), bytes.size()));
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : digest.digest) text.append({kDigits[byte >> 4U], kDigits[byte & 15U]});
  return text;
}

std::string hash_of(const Strings& parts) {
  std::string bytes;
  for (const std::string& part : parts) bytes.append(std::to_string(part.size())).append(":").append(part);
  return hash_of(bytes);
}

}  // namespace nvcc_shim
