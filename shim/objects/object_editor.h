// The few changes that the shim makes to a relocatable object. Each gives new bytes, and leaves alone an image that is
// not a sound 64-bit object.
#pragma once

#include <string>
#include <string_view>

namespace nvcc_shim {

/// Has the object register its device code before any constructor of the user's runs.
///
/// A whole-program object registers its own code first thing. Relocatable code is registered only when the last object
/// of its device link has called in, so until then no constructor could use it.
std::string with_early_registration(std::string_view object);

/// Makes a link without a device link fail, where a shared library would link and then not load.
std::string with_required_device_link(std::string_view object);

/// Adds a section that linkers drop.
std::string with_mark(std::string_view object, std::string_view section, std::string_view content);

}  // namespace nvcc_shim
