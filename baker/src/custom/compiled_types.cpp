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
  const auto all = schemas.components();
  const auto found =
      std::ranges::lower_bound(all, compiled.id, {}, [](const ComponentSchema& one) { return one.layout.id; });
  if (found == all.end() || found->layout.id != compiled.id) return nullptr;
  if (found->layout.fingerprint != compiled.fingerprint) refuse_difference(compiled.name);
  return &*found;
}

const BlobSchema* find_declared(const BlobLayout& compiled, const Schemas& schemas) {
  const auto all = schemas.blobs();
  const auto found = std::ranges::find(all, compiled.name, [](const BlobSchema& one) { return one.layout.name; });
  if (found == all.end()) return nullptr;
  if (!std::ranges::equal(found->layout.signatures, compiled.signatures)) refuse_difference(compiled.name);
  return &*found;
}

}  // namespace kiln::baker
