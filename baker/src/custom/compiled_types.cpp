#include "custom/compiled_types.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::baker {
namespace {

[[noreturn]] void refuse_difference(std::string_view name) {
  throw BakerMisuse(
      fmt::format("the project's {} is not the one that this command was built with; build it again", name));
}

// kMaxStructNesting bounds the recursion.
void zero_between(FieldRange fields, std::span<std::byte> value) {
  auto end = value.begin();
  for (const Field& field : fields) {
    std::fill(end, value.begin() + field.offset, std::byte{0});
    for (std::size_t index = 0; index < field.elements(); ++index) {
      const std::span<std::byte> element = value.subspan(field.offset + index * field.size, field.size);
      if (field.kind == FieldKind::Struct) zero_between(fields_of(field), element);
      if (field.kind == FieldKind::Text)
        std::fill(std::ranges::find(element, std::byte{0}), element.end(), std::byte{0});
      end = element.end();
    }
  }
  std::fill(end, value.end(), std::byte{0});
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

void zero_padding(const ComponentLayout& layout, std::span<std::byte> values) {
  for (std::size_t offset = 0; offset < values.size(); offset += layout.size) {
    zero_between(fields_of(layout), values.subspan(offset, layout.size));
  }
}

}  // namespace kiln::baker
