// Static libraries in the GNU format, thin ones included. libelf reads no thin archives and writes none at all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nvcc_shim {

struct ArchiveMember {
  std::string name;  // in a thin archive, a path from the archive's directory
  std::string_view bytes;
};

bool is_archive(std::string_view bytes);
bool is_thin_archive(std::string_view bytes);

/// The members up to the first damaged one. Those of a thin archive have no bytes.
std::vector<ArchiveMember> read_archive(std::string_view bytes);

/// Where a member of the thin archive at that path is.
std::string thin_member_path(const std::string& archive, const ArchiveMember& member);

/// An archive without a symbol index.
std::string write_archive(const std::vector<ArchiveMember>& members);

}  // namespace nvcc_shim
