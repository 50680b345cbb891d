// Programs in which the headers or objects of two major releases of CUDA meet.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

extern const Cause kMixedReleases;

/// The release of the toolkit whose headers these are; unknown for any other directory.
Release release_of_headers(const std::string& dir, const Facts& facts);

/// Why the shim chose the headers of a compile.
enum class HeaderChoice {
  Supplied,  // the build named none
  Replaced,  // the build named those of another major release, which its other files may have got
};

/// Flags that leave a symbol in the object, by which its link knows of the choice.
Strings flags_to_mark(HeaderChoice choice, const Facts& facts);

/// Refuses a link of marked objects that would succeed and give a wrong program.
Findings review_mixed_releases(const Invocation& invocation, const Facts& facts);

}  // namespace nvcc_shim
