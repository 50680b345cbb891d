#include "objects/object_editor.h"

#include <elf.h>

#include <cstring>
#include <set>
#include <vector>

#include "base/symbols.h"

namespace nvcc_shim {
namespace {

template <class Item>
std::string bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

template <class Item>
std::vector<Item> items_in(std::string_view bytes) {
  std::vector<Item> items(bytes.size() / sizeof(Item));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
  return items;
}

/// Edits by appending. A changed section gets its new content at the end of the file, and a new table of sections
/// follows. So no offset or index in the rest of the object changes.
class Image {
 public:
  explicit Image(std::string_view object) : bytes_(object) {
    const auto headers = items_in<Elf64_Ehdr>(object.substr(0, sizeof(Elf64_Ehdr)));
    if (headers.empty() || !object.starts_with(ELFMAG "\2\1")) return;
    header_ = headers.front();
    if (header_.e_type != ET_REL || header_.e_shoff > object.size()) return;
    std::vector<Elf64_Shdr> table = items_in<Elf64_Shdr>(object.substr(header_.e_shoff));
    if (table.empty()) return;
    // Numbers too large for the file's header are in the first section's.
    const size_t count = header_.e_shnum != 0 ? header_.e_shnum : table[0].sh_size;
    names_ = header_.e_shstrndx != SHN_XINDEX ? header_.e_shstrndx : table[0].sh_link;
    if (count > table.size() || names_ >= count) return;
    table.resize(count);
    sections = std::move(table);
  }

  [[nodiscard]] std::string_view content(size_t index) const {
    if (index >= sections.size() || sections[index].sh_offset > bytes_.size()) return {};
    return std::string_view(bytes_).substr(sections[index].sh_offset, sections[index].sh_size);
  }

  [[nodiscard]] std::string_view string_at(size_t table, size_t offset) const {
    const std::string_view strings = content(table);
    return offset < strings.size() ? before(strings.substr(offset), {"\0", 1}) : "";
  }

  /// 0 if there is none.
  [[nodiscard]] size_t find(std::string_view name) const {
    for (size_t index = 1; index < sections.size(); ++index) {
      if (string_at(names_, sections[index].sh_name) == name) return index;
    }
    return 0;
  }

  void replace(size_t index, const std::string& content) {
    sections[index].sh_offset = append(content);
    sections[index].sh_size = content.size();
  }

  size_t add(std::string_view name, Elf64_Shdr section, const std::string& content) {
    std::string names(this->content(names_));
    section.sh_name = static_cast<Elf64_Word>(names.size());
    replace(names_, names.append(name).append(1, '\0'));
    sections.push_back(section);
    replace(sections.size() - 1, content);
    return sections.size() - 1;
  }

  std::string finish() {
    const bool is_extended = sections.size() >= SHN_LORESERVE;
    header_.e_shnum = is_extended ? 0 : static_cast<Elf64_Half>(sections.size());
    if (is_extended) sections[0].sh_size = sections.size();
    header_.e_shoff = append(bytes_of(sections));
    std::memcpy(bytes_.data(), &header_, sizeof header_);
    return std::move(bytes_);
  }

  std::vector<Elf64_Shdr> sections;  // none for an image that cannot be edited

 private:
  size_t append(const std::string& content) {
    constexpr size_t kAlignment = 8;
    bytes_.resize((bytes_.size() + kAlignment - 1) / kAlignment * kAlignment);
    bytes_ += content;
    return bytes_.size() - content.size();
  }

  std::string bytes_;
  Elf64_Ehdr header_{};
  size_t names_ = 0;
};

/// A section's index, and an offset in it.
using Address = std::pair<size_t, uint64_t>;

std::vector<Address> symbol_addresses(const Image& image, const std::vector<Elf64_Sym>& symbols) {
  std::vector<Elf64_Word> large_indices;
  if (const size_t table = image.find(".symtab_shndx")) large_indices = items_in<Elf64_Word>(image.content(table));
  std::vector<Address> addresses;
  for (const Elf64_Sym& symbol : symbols) {
    const bool is_large = symbol.st_shndx == SHN_XINDEX && addresses.size() < large_indices.size();
    addresses.emplace_back(is_large ? large_indices[addresses.size()] : symbol.st_shndx, symbol.st_value);
  }
  return addresses;
}

/// An array of constructors is all zeros, with one relocation for each entry.
std::string renumbered(std::vector<Elf64_Rela> entries) {
  for (size_t index = 0; index < entries.size(); ++index) entries[index].r_offset = index * sizeof(Elf64_Addr);
  return bytes_of(entries);
}

std::string array_for(const std::vector<Elf64_Rela>& entries) {
  return bytes_of(std::vector<Elf64_Addr>(entries.size()));
}

}  // namespace

// The registration is one entry of .init_array. It moves to .init_array.00101, the first priority that is open to
// users.
std::string with_early_registration(std::string_view object) {
  Image image(object);
  const size_t array = image.find(".init_array");
  const size_t relocations = image.find(".rela.init_array");
  const size_t table = image.find(".symtab");
  if (array == 0 || relocations == 0 || table == 0) return std::string(object);

  const auto symbols = items_in<Elf64_Sym>(image.content(table));
  const std::vector<Address> addresses = symbol_addresses(image, symbols);
  std::set<Address> registrations;
  for (size_t index = 0; index < symbols.size(); ++index) {
    const std::string_view name = image.string_at(image.sections[table].sh_link, symbols[index].st_name);
    if (contains(name, "__sti____cudaRegisterAll")) registrations.insert(addresses[index]);
  }

  auto entries = items_in<Elf64_Rela>(image.content(relocations));
  std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.r_offset < b.r_offset; });
  const auto is_registration = [&](const Elf64_Rela& entry) {
    const size_t symbol = ELF64_R_SYM(entry.r_info);
    if (symbol >= addresses.size()) return false;
    return registrations.contains({addresses[symbol].first, addresses[symbol].second + entry.r_addend});
  };
  const std::vector<Elf64_Rela> early = those_where(entries, is_registration);
  if (early.empty()) return std::string(object);
  std::erase_if(entries, is_registration);

  image.replace(array, array_for(entries));
  image.replace(relocations, renumbered(entries));
  Elf64_Shdr early_relocations = image.sections[relocations];
  early_relocations.sh_info =
      static_cast<Elf64_Word>(image.add(".init_array.00101", image.sections[array], array_for(early)));
  image.add(".rela.init_array.00101", early_relocations, renumbered(early));
  return image.finish();
}

// A linker must resolve a hidden symbol within the file that it writes.
std::string with_required_device_link(std::string_view object) {
  Image image(object);
  const size_t table = image.find(".symtab");
  if (table == 0) return std::string(object);
  auto symbols = items_in<Elf64_Sym>(image.content(table));
  for (Elf64_Sym& symbol : symbols) {
    const std::string_view name = image.string_at(image.sections[table].sh_link, symbol.st_name);
    if (symbol.st_shndx == SHN_UNDEF && name.starts_with(kRegisterPrefix)) symbol.st_other = STV_HIDDEN;
  }
  // The table keeps its size, and may be most of the file, so it stays where it is.
  return std::string(object).replace(std::min<size_t>(image.sections[table].sh_offset, object.size()),
                                     symbols.size() * sizeof(Elf64_Sym), bytes_of(symbols));
}

std::string with_mark(std::string_view object, std::string_view section, std::string_view content) {
  Image image(object);
  if (image.sections.empty()) return std::string(object);
  image.add(section, {.sh_type = SHT_PROGBITS, .sh_flags = SHF_EXCLUDE, .sh_addralign = 1}, std::string(content));
  return image.finish();
}

}  // namespace nvcc_shim
