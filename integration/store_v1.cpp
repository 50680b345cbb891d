// Writes store entries of format 1. It shares no code with the shim, so that a change there cannot change the format
// here as well. Usage: store-v1 hash|entry, on standard input; `entry` takes JSON.
#include <iostream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace {

std::string hash_of(const std::string& bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  std::string digits(32, '\0');
  std::snprintf(digits.data(), digits.size() + 1, "%016llx%016llx", static_cast<unsigned long long>(hash.high64),
                static_cast<unsigned long long>(hash.low64));
  return digits;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string input(std::istreambuf_iterator<char>(std::cin), {});
  if (argc == 2 && std::string(argv[1]) == "hash") {
    std::cout << hash_of(input) << '\n';
    return 0;
  }
  std::string record;
  nlohmann::json::to_cbor(nlohmann::json::parse(input), record);
  std::cout << "nvcc-shim 1 " << hash_of(record) << '\n' << record;
}
