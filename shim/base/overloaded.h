// Joins lambdas into one visitor for std::visit. A kind that none of them takes does not compile.
#pragma once

namespace nvcc_shim {

template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

}  // namespace nvcc_shim
