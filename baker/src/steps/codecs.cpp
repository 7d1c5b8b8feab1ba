#include "steps/codecs.hpp"

#include <algorithm>

#include "kiln/clips.hpp"
#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"
#include "steps/project_steps.hpp"

namespace kiln::baker {
namespace {

const Schemas& schemas_for(const Decoder& in) {
  const Vocabulary* vocabulary = in.context().need(ReadSchemas{});
  if (vocabulary == nullptr) throw Undecodable();
  return vocabulary->schemas;
}

const BlobSchema* blob_schema_named(std::string_view name, const Decoder& in) {
  if (name.empty()) return nullptr;
  const std::span<const BlobSchema> all = schemas_for(in).blobs();
  const auto found = std::ranges::find(all, name, [](const BlobSchema& one) { return one.layout.name; });
  if (found == all.end()) throw Undecodable();
  return &*found;
}

}  // namespace

void Codec<const ComponentSchema*>::decode(Decoder& in, const ComponentSchema*& component) {
  const auto id = in.get<std::uint64_t>();
  const std::span<const ComponentSchema> all = schemas_for(in).components();
  const auto found = std::ranges::lower_bound(all, id, {}, [](const ComponentSchema& one) { return one.layout.id; });
  if (found == all.end() || found->layout.id != id) throw Undecodable();
  component = &*found;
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

void Codec<Placeable>::encode(Encoder& out, const Placeable& placeable) {
  visit_members<Placeable>(placeable, [&](const auto&... members) { out(members...); });
}

void Codec<Placeable>::decode(Decoder& in, Placeable& placeable) {
  visit_members<Placeable>(placeable, [&](auto&... members) { in(members...); });
  placeable.ids = {std::span(&placeable.entities, 1), placeable.ids.complete()};
}

}  // namespace kiln::baker
