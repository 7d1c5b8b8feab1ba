#include "steps/codecs.hpp"

#include <algorithm>
#include <array>

#include "base/blocks.hpp"
#include "kiln/clips.hpp"
#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"
#include "resolve/placeable_check.hpp"
#include "steps/project_steps.hpp"

namespace kiln::baker {
namespace {

const Vocabulary& vocabulary_for(const Decoder& in) {
  return require_present(in.context().need(ReadSchemas{}));
}

const BlobSchema* blob_schema_named(std::string_view name, const Decoder& in) {
  if (name.empty()) return nullptr;
  const BlobSchema* found = vocabulary_for(in).schemas.blob_with_name(name);
  if (found == nullptr) throw Undecodable();
  return found;
}

struct PackedPlacing {
  std::array<std::uint32_t, 6> words;
  std::uint64_t alias;
  Remainder remainder;
};
static_assert(sizeof(PackedPlacing) == 48);

std::uint32_t two_bits_of(const std::optional<bool>& flag) {
  return !flag ? 0 : *flag ? 3 : 2;
}

std::optional<bool> flag_in(std::uint32_t bits) {
  return (bits & 2) != 0 ? std::optional((bits & 1) != 0) : std::nullopt;
}

}  // namespace

void Codec<const ComponentSchema*>::decode(Decoder& in, const ComponentSchema*& component) {
  const auto id = in.get<std::uint64_t>();
  component = vocabulary_for(in).schemas.component_with_id(id);
  if (component == nullptr) throw Undecodable();
}

void Codec<const BlobSchema*>::decode(Decoder& in, const BlobSchema*& type) {
  type = blob_schema_named(in.get<std::string_view>(), in);
}

// Models and textures do without the schemas, which a farm's worker does not have.
void Codec<const BlobLayout*>::decode(Decoder& in, const BlobLayout*& type) {
  const auto name = in.get<std::string_view>();
  for (const BlobLayout* cooked :
       {&BlobTraits<Mesh>::layout, &BlobTraits<Material>::layout, &BlobTraits<MaterialList>::layout,
        &BlobTraits<Image>::layout, &BlobTraits<Skeleton>::layout, &BlobTraits<Clip>::layout,
        &BlobTraits<ClipList>::layout}) {
    if (cooked->name != name) continue;
    type = cooked;
    return;
  }
  const BlobSchema* schema = blob_schema_named(name, in);
  type = schema != nullptr ? &schema->layout : nullptr;
}

void Codec<EntityTable>::encode(Encoder& out, const EntityTable& table) {
  out(table.pack());
}

void Codec<EntityTable>::decode(Decoder& in, EntityTable& table) {
  table = EntityTable::unpack(in.get<EntityTable::Packed>());
}

void Codec<Placing>::encode(Encoder& out, const Placing& placing) {
  const auto& [parent_row, parent_reference, section, value, model, alias, remainder, is_static, enabled, left_out,
               incomplete] = placing;
  const std::uint32_t flags =
      two_bits_of(is_static) | two_bits_of(enabled) << 2 | two_bits_of(left_out) << 4 | (incomplete ? 64U : 0U);
  RawCodec<PackedPlacing>::encode(out,
                                  {{parent_row, parent_reference, section, value, model, flags}, alias, remainder});
}

void Codec<Placing>::decode(Decoder& in, Placing& placing) {
  PackedPlacing packed;
  RawCodec<PackedPlacing>::decode(in, packed);
  const auto [parent_row, parent_reference, section, value, model, flags] = packed.words;
  placing = {parent_row,
             parent_reference,
             section,
             value,
             model,
             packed.alias,
             packed.remainder,
             flag_in(flags),
             flag_in(flags >> 2),
             flag_in(flags >> 4),
             (flags & 64) != 0};
}

void Codec<Layer>::encode(Encoder& out, const Layer& layer) {
  const auto& [path, settings, pieces, ids, has_errors] = layer;
  std::vector<ContentHash> hashes(pieces.size());
  for_each_index(hashes.size(), 1, [&](std::size_t piece) { hashes[piece] = hash_of(layer.pieces[piece]); });
  out(path, settings, hashes, ids, has_errors);
}

void Codec<Placeable>::encode(Encoder& out, const Placeable& placeable) {
  visit_members<Placeable>(placeable, [&](const auto&... members) { out(members...); });
}

void Codec<Placeable>::decode(Decoder& in, Placeable& placeable) {
  visit_members<Placeable>(placeable, [&](auto&... members) { in(members...); });
  require_sound(is_sound(placeable, vocabulary_for(in)));
  placeable.ids = {std::span(&placeable.entities, 1), placeable.ids.complete()};
}

}  // namespace kiln::baker
