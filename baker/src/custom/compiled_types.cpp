#include "custom/compiled_types.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::baker {
namespace {

[[noreturn]] void refuse_difference(std::string_view name) {
  throw BakerMisuse(
      fmt::format("the project's {} is not the one that this command was built with; build it again", name));
}

}  // namespace

const ComponentSchema* find_declared(const ComponentLayout& compiled, const Schemas& schemas) {
  const ComponentSchema* found = schemas.component_with_id(compiled.id);
  if (found != nullptr && found->layout.fingerprint != compiled.fingerprint) refuse_difference(compiled.name);
  return found;
}

const BlobSchema* find_declared(const BlobLayout& compiled, const Schemas& schemas) {
  const BlobSchema* found = schemas.blob_with_name(compiled.name);
  if (found != nullptr && !std::ranges::equal(found->layout.signatures, compiled.signatures))
    refuse_difference(compiled.name);
  return found;
}

}  // namespace kiln::baker
