// Matches the types that a custom baker was compiled with against those that the project declares.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>

#include "schema/schemas.hpp"

namespace kiln::baker {

// A custom baker did what it must not. It ends that baker's call, and is reported like any exception from there.
class BakerMisuse : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// Null if the project does not declare it. Both throw if it is declared differently.
const ComponentSchema* find_declared(const ComponentLayout& compiled, const Schemas& schemas);
const BlobSchema* find_declared(const BlobLayout& compiled, const Schemas& schemas);

// Throws instead of giving null.
template <class Layout>
const auto& declared(const Layout& compiled, const Schemas& schemas) {
  const auto* found = find_declared(compiled, schemas);
  if (found == nullptr) throw BakerMisuse("no schema of the project declares " + std::string(compiled.name));
  return *found;
}

}  // namespace kiln::baker
