// What preprocessed C++ declares, as far as tokens can tell it without a parser.
#pragma once

#include <set>

#include "base/text.h"

namespace nvcc_shim {

/// The types, aliases and constants that both texts declare but in different ways, and that the project's own files
/// use. Code that is compiled from one text may then not share data with code from the other.
/// The standard library and the toolkit are left out: they keep their layouts whatever the dialect.
Strings layouts_that_differ(std::string_view one, std::string_view other);

/// The same for two compilers, whose system headers spell the same types differently. So what is under /usr/include
/// does not count, nor a constant that no type uses.
Strings own_types_that_differ(std::string_view one, std::string_view other);

/// Whether the text defines a function of this name outside all classes and namespaces.
bool defines_global_function(std::string_view preprocessed, std::string_view name);

/// The qualified names of the functions that the project's own files declare or define.
std::set<std::string> functions_of_project(std::string_view preprocessed);

}  // namespace nvcc_shim
