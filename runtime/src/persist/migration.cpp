#include "persist/migration.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

#include "base/text.hpp"
#include "ecs/ties.hpp"
#include "journal/change_values.hpp"
#include "load/loaded_scene.hpp"

namespace kiln {

std::string Loss::describe() const {
  using detail::concat;
  const std::string copy = scene.empty() ? "a created entity"
                           : key == 0    ? scene
                                         : concat({scene, " (key ", std::to_string(key), ")"});
  const std::string holder = entity.empty() ? copy : concat({entity, " in ", copy});
  switch (kind) {
    case Kind::Scene:
      return concat({copy, " is not in the content"});
    case Kind::Entity:
      return concat({holder, " no longer exists"});
    case Kind::Component:
      return concat({holder, " no longer has such a ", component});
    default:
      return concat({holder, " loses its ", component, ".", field, ", which is gone or has another type"});
  }
}

namespace detail {
namespace {

std::span<const ComponentLayout* const> components_of(const SectionFile& file, std::uint32_t number) {
  for (const BakedArchetype& archetype : file.archetypes()) {
    for (const format::Chunk& chunk : archetype.chunks) {
      if (number < chunk.rows()) return archetype.layouts;
      number -= chunk.rows();
    }
  }
  return {};
}

}  // namespace

void Migration::lose(const Loss& whose, Loss::Kind kind, std::string_view entity, std::string_view component,
                     std::string_view field) {
  if (!lists_losses()) return;
  loss_bytes_ += sizeof(Loss) + whose.scene.size() + entity.size() + component.size() + field.size();
  losses_.push_back({kind, whose.scene, whose.key, std::string(entity), std::string(component), std::string(field)});
}

std::vector<Loss> Migration::take_losses() {
  const auto key_of = [](const Loss& loss) {
    return std::tie(loss.scene, loss.key, loss.entity, loss.component, loss.field, loss.kind);
  };
  std::ranges::sort(losses_, {}, key_of);
  losses_.erase(std::ranges::unique(losses_, {}, key_of).begin(), losses_.end());
  return std::move(losses_);
}

const std::shared_ptr<const KnownLayout>& Migration::successor_of(const std::shared_ptr<const KnownLayout>& known) {
  std::shared_ptr<const KnownLayout>& successor = successors_[known];
  if (successor != nullptr) return successor;
  const ComponentLayout* found = nullptr;
  for (const ComponentLayout& layout : catalog_->components()) {
    if (succeeds(layout, known->layout())) found = &layout;
  }
  store_.each_type([&](const ComponentType& type) {
    if (type.declared &&
        (succeeds(type.layout(), known->layout()) || (found != nullptr && succeeds(type.layout(), *found))))
      found = &type.layout();
  });
  return successor = layouts_.of(found != nullptr ? *found : known->layout());
}

void Migration::update(Difference& difference, const Loss& whose) {
  std::erase_if(difference.changes, [&](Change& change) {
    const std::shared_ptr<const KnownLayout> former = change.known;
    const std::string_view name = former->layout().name;
    const auto lose_field = [&](const Leaf& leaf) {
      if (lists_losses()) lose(whose, Loss::Kind::Field, difference.id, name, former->name_of(leaf));
    };
    if (!convert(change, successor_of(former), lose_field)) {
      lose(whose, Loss::Kind::Component, difference.id, name);
      return true;
    }
    for (const FieldKind kind : {FieldKind::Asset, FieldKind::Link})
      each_leaf(change, kind, [&](std::byte* path) { store(path, catalog_->present_path(load<std::uint64_t>(path))); });
    return false;
  });
  for (Reference& reference : difference.references)
    reference.copy.scene.hash = catalog_->present_path(reference.copy.scene.hash);
}

void Migration::fit(Difference& difference, std::span<const ComponentLayout* const> components, const Loss& whose) {
  std::erase_if(difference.changes, [&](const Change& change) {
    const auto is_it = [&](const ComponentLayout* baked) {
      return succeeds(*baked, change.layout()) || succeeds(change.layout(), *baked);
    };
    if (change.kind == Change::Kind::Added || std::ranges::any_of(components, is_it)) return false;
    // A new parent still holds where the entity was baked with none.
    if (change.kind == Change::Kind::Changed && is_tie(change.layout())) return false;
    if (change.kind == Change::Kind::Changed) lose(whose, Loss::Kind::Component, difference.id, change.layout().name);
    return true;
  });
}

Result<> Migration::relocate(CopyJournal& journal, InstanceKey key, const format::Scene& scene, Glossary& glossary) {
  std::vector<const format::SectionEntry*> sections = entries_of(scene);
  std::unordered_set<std::uint64_t> unchanged;
  for (const format::SectionEntry* section : sections) unchanged.insert(content_of(*section));
  Entries displaced;
  std::set<std::string, std::less<>> likely;
  for (auto entry = journal.entries.begin(); entry != journal.entries.end();) {
    const auto here = entry++;
    if (unchanged.contains(here->second.section)) continue;
    likely.insert(journal.section_names[here->second.section]);
    displaced.insert(journal.entries.extract(here));
  }

  const Loss whose{.scene = journal.scene, .key = key};
  std::ranges::stable_partition(sections,
                                [&](const auto* section) { return likely.contains(text_of(section->name())); });
  for (auto section = sections.begin(); section != sections.end() && !displaced.empty(); ++section) {
    if (Result<> searched = search(**section, displaced, journal, glossary, whose); !searched) {
      journal.entries.merge(displaced);
      return searched;
    }
  }
  for (auto& [id, entry] : displaced) {
    if (!entry.detached) lose(whose, Loss::Kind::Entity, ByteReader(entry.bytes).text());
    if (entry.detached) journal.entries.emplace(id, std::move(entry));
  }
  return {};
}

Result<> Migration::search(const format::SectionEntry& entry, Entries& displaced, CopyJournal& journal,
                           Glossary& glossary, const Loss& whose) {
  const Result<SectionFile> file = SectionFile::open(catalog_, entry);
  const Result<TextTable> ids = file ? file->texts(*file->directory().ids()) : file.error();
  const auto former_ids = ids ? file->former_ids() : ids.error();
  if (!former_ids) return former_ids.error();

  const auto take = [&](std::uint64_t id, const auto& find_number) {
    const auto found = displaced.find(id);
    const std::optional<std::uint32_t> number = found != displaced.end() ? find_number() : std::nullopt;
    if (!number) return;
    Difference difference = glossary.decode(found->second.bytes).value_or(Difference());
    difference.id = ids->text(*number);
    update(difference, whose);
    fit(difference, components_of(*file, *number), whose);
    journal.entries[hash_name(difference.id)] = {glossary.encode(difference), content_of(entry),
                                                 found->second.detached};
    journal.section_names[content_of(entry)] = file->name();
    displaced.erase(found);
  };
  for (const std::uint64_t id : ids->hashes()) take(id, [&] { return ids->find(id); });
  for (const format::FormerId& former : *former_ids)
    take(former.hash, [&] { return find_former_id(*former_ids, former.hash, file->entity_count()); });
  return {};
}

}  // namespace detail
}  // namespace kiln
