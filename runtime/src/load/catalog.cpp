#include "load/catalog.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "kiln/components.hpp"
#include "load/directory.hpp"
#include "load/pack_stack.hpp"

namespace kiln::detail {
namespace {

// The bytes of its texts and lists of numbers, each counted as often as it is named. The verifier counts only tables.
std::uint64_t unshared_size(const format::Catalog& catalog) {
  std::uint64_t bytes = 0;
  const auto count = [&](const auto*... lists) { ((bytes += lists != nullptr ? lists->size() : 0), ...); };
  for (const format::Scene* scene : *catalog.scenes()) {
    count(scene->name());
    for (const format::SectionEntry* section : *scene->sections()) count(section->name(), section->group());
  }
  for (const format::Asset* asset : *catalog.assets()) {
    count(asset->path());
    bytes += elements_of(asset->needs()).size_bytes();
  }
  for (const format::BlobType* type : *catalog.blob_types()) {
    count(type->name());
    bytes += elements_of(type->signatures()).size_bytes();
  }
  for (const format::Component* component : *catalog.components()) {
    count(component->name(), component->renamed_from(), component->defaults());
    for (const format::Field* field : *component->fields()) {
      count(field->name(), field->renamed_from());
      if (field->enum_values() == nullptr) continue;
      for (const format::EnumValue* value : *field->enum_values()) count(value->name());
    }
  }
  return bytes;
}

}  // namespace

std::string file_of(const format::SectionEntry& section) {
  return format::section_file(hash_of(*section.content()).hex());
}

std::string file_of(const format::Asset& asset) {
  return format::blob_file(hash_of(*asset.content()).hex());
}

Result<std::shared_ptr<const Catalog>> Catalog::open(std::shared_ptr<Files> files, Checksums checksums,
                                                     PackedFiles* packed) {
  Result<Bytes> bytes = open_aligned(*files, format::kCatalogFile);
  if (!bytes) return bytes.error();
  const Result<format::Header> header = read_header(format::kCatalogFile, *bytes, format::kCatalogMagic, checksums);
  if (!header) return header.error();

  auto catalog = std::make_shared<Catalog>();
  catalog->files_ = std::move(files);
  catalog->packed_ = packed;
  catalog->checksums_ = checksums;
  catalog->bytes_ = *std::move(bytes);
  catalog->directory_ = read_directory<format::Catalog>(catalog->bytes_, *header);
  if (catalog->directory_ == nullptr || sizeof(format::Header) + header->directory_size != header->file_size) {
    return damaged(format::kCatalogFile, "its directory is malformed");
  }
  if (unshared_size(*catalog->directory_) > format::kMostCatalogSharing * header->file_size) {
    return damaged(format::kCatalogFile, "it names the same texts and lists over and over");
  }

  for (const format::Component* component : *catalog->directory_->components()) {
    const std::optional<ComponentLayout> layout = catalog->layouts_.read(*component);
    if (!layout || (!catalog->components_.empty() && catalog->components_.back().id >= layout->id)) {
      return damaged(format::kCatalogFile, concat({"the layout of ", text_of(component->name()), " is malformed"}));
    }
    catalog->components_.push_back(*layout);
  }
  if (catalog->find_component(layout_of<Destroyed>().id) != nullptr)
    return damaged(format::kCatalogFile, "it has entities that are destroyed");
  return std::shared_ptr<const Catalog>(std::move(catalog));
}

std::vector<Result<Bytes>> Catalog::open_together(std::span<const std::string> names, Executor* executor) const {
  if (packed_ != nullptr) return packed_->open_together(names, executor);
  std::vector<Result<Bytes>> opened(names.size(), Bytes());
  parallel_for(executor, names.size(), [&](std::size_t index) { opened[index] = files_->open(names[index]); });
  return opened;
}

const format::Scene* Catalog::find_scene(std::string_view name) const {
  const auto name_of = [](const format::Scene& scene) { return text_of(scene.name()); };
  if (const format::Scene* found = find_sorted(*directory_->scenes(), name, name_of)) return found;
  if (const std::uint64_t present = present_path(hash_name(name)); present != hash_name(name)) {
    for (const format::Scene* scene : *directory_->scenes()) {
      if (hash_name(name_of(*scene)) == present) return scene;
    }
  }
  return nullptr;
}

const format::Asset* Catalog::find_asset(std::uint64_t id) const {
  const auto id_of = [](const format::Asset& asset) { return asset.id(); };
  const format::Asset* found = find_sorted(*directory_->assets(), id, id_of);
  return found != nullptr ? found : find_sorted(*directory_->assets(), present_path(id), id_of);
}

const ComponentLayout* Catalog::find_component(std::uint64_t id) const {
  const auto found = std::ranges::lower_bound(components_, id, {}, &ComponentLayout::id);
  return found != components_.end() && found->id == id ? &*found : nullptr;
}

const format::BlobType* Catalog::type_of(const format::Asset& asset) const {
  const auto index = static_cast<flatbuffers::uoffset_t>(asset.type());
  return index < directory_->blob_types()->size() ? directory_->blob_types()->Get(index) : nullptr;
}

std::uint64_t Catalog::present_path(std::uint64_t former) const {
  const auto moves = elements_of(directory_->moves());
  const auto move = std::ranges::lower_bound(moves, former, {}, &format::Move::former);
  return move != moves.end() && move->former() == former ? move->present() : former;
}

}  // namespace kiln::detail
