#pragma once

#include <memory>
#include <vector>

#include "load/catalog.hpp"

namespace kiln::detail {

// See Content::verify().
std::vector<Error> verify(const std::shared_ptr<const Catalog>& catalog);

}  // namespace kiln::detail
