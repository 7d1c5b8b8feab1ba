#include "write/catalog_writer.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <set>

#include "format/catalog_generated.h"
#include "write/baked_file.hpp"

// No call here has two arguments that add to the builder: their order is up to the compiler, and would show in the
// bytes.

namespace kiln::baker {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

template <class Range, class Write>
auto write_each(Builder& builder, const Range& range, Write write) {
  std::vector<decltype(write(*std::begin(range)))> tables;
  tables.reserve(std::size(range));
  for (const auto& element : range) tables.push_back(write(element));
  return builder.CreateVector(tables);
}

auto write_text(Builder& builder, std::string_view text) {
  return builder.CreateString(text.data(), text.size());
}

auto write_text_if_any(Builder& builder, std::string_view text) {
  return text.empty() ? 0 : write_text(builder, text);
}

auto write_field(Builder& builder, const Field& field) {
  const auto name = write_text(builder, field.name);
  flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<format::EnumValue>>> values;
  if (!field.enum_values.empty()) {
    values = write_each(builder, field.enum_values, [&](const EnumValue& value) {
      return format::CreateEnumValue(builder, write_text(builder, value.name), value.value);
    });
  }
  const auto renamed_from = write_text_if_any(builder, field.renamed_from);
  return format::CreateField(builder, name, static_cast<std::uint8_t>(field.kind), field.offset, field.size,
                             field.count, field.descendants, values, field.bit_flags, field.lazy, field.transient,
                             renamed_from);
}

auto write_component(Builder& builder, const ComponentLayout& layout) {
  const auto name = write_text(builder, layout.name);
  const auto fields =
      write_each(builder, layout.fields, [&](const Field& field) { return write_field(builder, field); });
  const auto defaults = builder.CreateVector(std::vector(layout.defaults.begin(), layout.defaults.end()));
  const auto renamed_from = write_text_if_any(builder, layout.renamed_from);
  return format::CreateComponent(builder, name, layout.size, layout.alignment,
                                 static_cast<std::uint8_t>(layout.storage), layout.enableable, layout.cleanup,
                                 layout.transient, layout.soa, fields, defaults, renamed_from);
}

auto write_blob_type(Builder& builder, const BlobLayout& type) {
  std::vector<format::FieldSignature> signatures;
  for (const kiln::detail::FieldSignature& field : type.signatures) signatures.emplace_back(field.key, field.type);
  const auto name = write_text(builder, type.name);
  return format::CreateBlobType(builder, name, builder.CreateVectorOfStructs(signatures));
}

auto write_section_entry(Builder& builder, const BakedSection& section) {
  const SectionKey& key = section.key;
  const auto name = write_text(builder, key.name);
  const auto group = write_text_if_any(builder, key.group);
  const ContentHash hash = section.bytes.hash();
  const format::ContentName content(hash.high, hash.low);
  const format::Cell cell(key.cell.value_or(Cell{}).x, key.cell.value_or(Cell{}).z);
  const format::Point origin(key.origin().x, key.origin().y, key.origin().z);
  return format::CreateSectionEntry(builder, name, &content, section.bytes.size(), section.directory_checksum,
                                    section.entity_count, key.cell ? &cell : nullptr, key.cell_size, group,
                                    key.is_relative ? &origin : nullptr);
}

auto write_scene(Builder& builder, const BakedScene& scene) {
  const auto name = write_text(builder, scene.name);
  const auto sections = write_each(builder, scene.sections,
                                   [&](const BakedSection* section) { return write_section_entry(builder, *section); });
  return format::CreateScene(builder, name, sections);
}

struct HashedAsset {
  Asset id;
  const CookedAsset* cooked = nullptr;
  ContentHash content;
};

using BlobTypes = std::map<std::string_view, const BlobLayout*>;

auto write_asset(Builder& builder, const HashedAsset& asset, const BlobTypes& types) {
  const CookedAsset& cooked = *asset.cooked;
  const auto path = write_text(builder, cooked.path);
  const auto needs = cooked.needs.empty() ? 0 : write_each(builder, cooked.needs, [](Asset need) { return need.id; });
  const auto type = cooked.type != nullptr ? std::distance(types.begin(), types.find(cooked.type->name)) : -1;
  const format::ContentName content(asset.content.high, asset.content.low);
  return format::CreateAsset(builder, asset.id.id, path, static_cast<std::int32_t>(type), &content, cooked.bytes.size(),
                             needs);
}

std::vector<HashedAsset> hash_assets(std::span<const CookedAsset* const> assets) {
  std::vector<HashedAsset> hashed(assets.size());
  tbb::parallel_for(std::size_t{0}, assets.size(), [&](std::size_t index) {
    hashed[index] = {Asset::of(assets[index]->path), assets[index], assets[index]->bytes.hash()};
  });
  std::ranges::sort(hashed, {}, &HashedAsset::id);
  return hashed;
}

void sort_scenes(std::vector<BakedScene>& scenes) {
  std::ranges::sort(scenes, {}, &BakedScene::name);
  for (BakedScene& scene : scenes) {
    std::ranges::sort(scene.sections, {}, [](const BakedSection* section) {
      return std::pair<bool, std::string_view>(section->key.name != format::kGlobalSection, section->key.name);
    });
  }
}

// Where two things once had one path, the first by hash keeps it.
std::vector<format::Move> moves_of(std::span<const BakedScene> scenes, std::span<const CookedAsset* const> assets,
                                   const MovedPaths& moved) {
  std::set<std::pair<std::uint64_t, std::uint64_t>> hashes;
  const auto add = [&](std::string_view path) {
    for (const std::string& former : moved.former_paths(path)) hashes.emplace(hash_name(former), hash_name(path));
  };
  for (const BakedScene& scene : scenes) add(scene.name);
  for (const CookedAsset* asset : assets) add(asset->path);
  std::vector<format::Move> moves;
  for (const auto& [former, present] : hashes) {
    if (moves.empty() || moves.back().former() != former) moves.emplace_back(former, present);
  }
  return moves;
}

}  // namespace

OutputFiles write_catalog(std::vector<BakedScene> scenes, std::span<const CookedAsset* const> assets,
                          const MovedPaths& moved) {
  OutputFiles output;
  sort_scenes(scenes);
  std::map<std::uint64_t, const ComponentLayout*> components;
  std::set<ContentHash> seen;
  for (const BakedScene& scene : scenes) {
    for (const BakedSection* section : scene.sections) {
      for (const ComponentSchema* component : section->components)
        components[component->layout.id] = &component->layout;
      const ContentHash content = section->bytes.hash();
      if (seen.insert(content).second) output.sections.push_back({format::section_file(content.hex()), section->bytes});
    }
  }

  const std::vector<HashedAsset> hashed = hash_assets(assets);
  BlobTypes types;
  seen.clear();
  for (const auto& [id, cooked, content] : hashed) {
    if (cooked->type != nullptr) types[cooked->type->name] = cooked->type;
    if (seen.insert(content).second) output.blobs.push_back({format::blob_file(content.hex()), cooked->bytes});
  }

  Builder builder;
  const auto scene_list = write_each(builder, scenes, [&](const auto& scene) { return write_scene(builder, scene); });
  const auto asset_list =
      write_each(builder, hashed, [&](const auto& asset) { return write_asset(builder, asset, types); });
  const auto component_list =
      write_each(builder, components, [&](const auto& entry) { return write_component(builder, *entry.second); });
  const auto type_list =
      write_each(builder, types, [&](const auto& entry) { return write_blob_type(builder, *entry.second); });
  const auto move_list = builder.CreateVectorOfStructs(moves_of(scenes, assets, moved));
  builder.Finish(format::CreateCatalog(builder, scene_list, asset_list, component_list, type_list, move_list));
  output.catalog = BakedFile(format::kCatalogMagic, builder.GetSize(), std::nullopt)
                       .finish({builder.GetBufferPointer(), builder.GetSize()});
  return output;
}

}  // namespace kiln::baker
