#include "objects/fatbin.h"

#include <lz4.h>
#include <zstd.h>

#include <cstdint>
#include <cstring>

#include "base/text.h"

namespace nvcc_shim {
namespace {

// NVIDIA does not document this layout. It is the same from CUDA 12.0 to 13.2.

constexpr std::string_view kFatbinMagic = "\x50\xed\x55\xba";

struct FatbinHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t header_size;
  uint64_t size;
};

struct ImageHeader {
  uint16_t kind;
  uint16_t version;
  uint32_t header_size;
  uint64_t size;
  uint32_t packed_size;
  uint32_t options_offset;
  uint32_t code_version;
  uint32_t arch;
  uint64_t name;
  uint64_t flags;
  uint64_t reserved;
  uint64_t unpacked_size;
};

constexpr uint16_t kPtxKind = 1;
constexpr uint16_t kCubinKind = 2;
constexpr uint16_t kLtoKind = 8;
constexpr uint64_t kLz4Flag = 0x2000;
constexpr uint64_t kZstdFlag = 0x8000;
constexpr uint64_t kThisGpuFlag = 0x100000;
constexpr uint64_t kFamilyFlag = 0x200000;
constexpr size_t kLargestImage = size_t{1} << 30U;

/// Takes a header and the body that it describes off the front of `bytes`.
template <class Header>
bool take(std::string_view& bytes, Header& header, std::string_view& body) {
  if (bytes.size() < sizeof header) return false;
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.header_size < sizeof header || header.header_size > bytes.size() ||
      header.size > bytes.size() - header.header_size) {
    return false;
  }
  body = bytes.substr(header.header_size, header.size);
  bytes.remove_prefix(header.header_size + header.size);
  return true;
}

/// PTX 7 came with CUDA 11. The two have kept in step since, except that CUDA 12.6 brought no new PTX.
Release release_of_ptx(uint32_t version) {
  const Release release{static_cast<int>(version >> 16U) + 4, static_cast<int>(version & 0xffffU)};
  return release.major == 12 && release.minor >= 6 ? Release{12, release.minor + 1} : release;
}

Fatbin read_images(std::string_view bytes) {
  Fatbin images;
  ImageHeader header{};
  for (std::string_view body; take(bytes, header, body);) {
    if (header.kind != kPtxKind && header.kind != kCubinKind && header.kind != kLtoKind) continue;
    FatbinImage image{Arch::machine(static_cast<int>(header.arch & 0xffffU)), FatbinImage::Packing::None, body,
                      body.size()};
    if (header.kind != kCubinKind) image.arch.kind = header.kind == kPtxKind ? Arch::Kind::Ptx : Arch::Kind::Lto;
    if (header.kind == kPtxKind) image.ptx_needs = release_of_ptx(header.code_version);
    if ((header.flags & kThisGpuFlag) != 0) image.arch.variant = 'a';
    if ((header.flags & kFamilyFlag) != 0) image.arch.variant = 'f';
    if ((header.flags & (kLz4Flag | kZstdFlag)) != 0) {
      image.packing = (header.flags & kZstdFlag) != 0 ? FatbinImage::Packing::Zstd : FatbinImage::Packing::Lz4;
      image.payload = body.substr(0, header.packed_size);
      image.size = header.unpacked_size;
    }
    images.push_back(image);
  }
  return images;
}

}  // namespace

std::string FatbinImage::unpack() const {
  if (packing == Packing::None) return std::string(payload);
  constexpr size_t kBestLz4Ratio = 256;
  const bool is_plausible = packing == Packing::Lz4 ? size <= payload.size() * kBestLz4Ratio
                                                    : size == ZSTD_getFrameContentSize(payload.data(), payload.size());
  if (!is_plausible || size > kLargestImage || payload.size() > kLargestImage) return "";
  std::string bytes(size, '\0');
  const bool whole = packing == Packing::Zstd
                         ? ZSTD_decompress(bytes.data(), size, payload.data(), payload.size()) == size
                         : LZ4_decompress_safe(payload.data(), bytes.data(), static_cast<int>(payload.size()),
                                               static_cast<int>(size)) == static_cast<int>(size);
  return whole ? bytes : "";
}

std::vector<Fatbin> read_fatbins(std::string_view section) {
  std::vector<Fatbin> fatbins;
  FatbinHeader header{};
  // The linker may leave padding between two.
  for (size_t start = section.find(kFatbinMagic); start != std::string_view::npos; start = section.find(kFatbinMagic)) {
    section.remove_prefix(start);
    std::string_view body;
    if (!take(section, header, body)) break;
    fatbins.push_back(read_images(body));
  }
  return fatbins;
}

Fatbin images_for(const Fatbin& fatbin, int gpu) {
  // Machine code before PTX, and the newest of its kind.
  const auto rank = [](const FatbinImage& image) { return std::pair(image.arch.is_machine(), image.arch.number); };
  Fatbin best;
  for (const FatbinImage& image : fatbin) {
    if (image.arch.is_lto() || !image.arch.serves(gpu)) continue;
    if (best.empty() || rank(image) > rank(best.front())) best = {image};
  }
  return best;
}

Strings ptx_in(const Fatbin& fatbin) {
  Strings texts;
  for (const FatbinImage& image : fatbin) {
    if (image.arch.is_ptx()) texts.push_back(image.unpack());
  }
  return texts;
}

Archs archs_of(const Fatbin& fatbin) {
  Archs archs;
  for (const FatbinImage& image : fatbin) add_once(archs, image.arch);
  return archs;
}

}  // namespace nvcc_shim
