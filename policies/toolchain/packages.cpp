#include "policies/toolchain/packages.h"

#include "policies/common.h"
#include "policies/other_toolkits.h"

namespace nvcc_shim {
namespace {

struct Distribution {
  std::string_view id;
  std::string_view command;  // with N for the release
};

constexpr auto kDistributions = std::to_array<Distribution>({
    {"debian", "apt install g++-N"},
    {"ubuntu", "apt install g++-N"},
    {"rhel", "dnf install gcc-toolset-N-gcc-c++"},
    {"centos", "dnf install gcc-toolset-N-gcc-c++"},
    {"fedora", "dnf install gccN-c++"},
    {"suse", "zypper install gccN-c++"},
    {"opensuse", "zypper install gccN-c++"},
    {"arch", "the package gccN, from the repositories or the AUR"},
    {"gentoo", "emerge sys-devel/gcc:N"},
});

/// The distribution's own name, then those that it derives from.
Strings distribution_ids(const Facts& facts) {
  const std::string release = "\n" + facts.machine.read("/etc/os-release");
  Strings ids = split(before(after(release, "\nID="), "\n"), " \"'\r");
  append(ids, split(before(after(release, "\nID_LIKE="), "\n"), " \"'\r"));
  return ids;
}

}  // namespace

int newest_gcc_for(const Toolkit& toolkit, const Facts& facts) {
  const std::string check = facts.machine.read(find_header(toolkit, "crt/host_config.h", facts));
  return leading_number(after(check, "#if __GNUC__ > "));
}

std::string how_to_install_gxx(int major, const Facts& facts) {
  const std::string conda = fmt::format("conda install -c conda-forge gxx={}", major);
  if (facts.machine.exists(facts.machine.toolkit().root + "/conda-meta")) {
    return fmt::format("install g++ {} beside the toolkit: {}", major, conda);
  }
  for (const std::string& id : distribution_ids(facts)) {
    const auto* known = first_where(kDistributions, [&](const Distribution& entry) { return entry.id == id; });
    if (known == nullptr) continue;
    const std::string command = replace_all(std::string(known->command), "N", std::to_string(major));
    return fmt::format("install g++ {} or an older one: {}; where that is not offered, {}", major, command, conda);
  }
  return fmt::format("install g++ {} or an older one, from the distribution or with {}", major, conda);
}

}  // namespace nvcc_shim
