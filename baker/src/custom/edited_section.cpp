#include "custom/edited_section.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "custom/compiled_types.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "kiln/transform.hpp"
#include "resolve/mesh_components.hpp"

namespace kiln::baker {

class EditedSection::Editor final : public EntityEditor {
 public:
  Editor(EditedSection& section, const Fragment& fragment, std::uint32_t row)
      : section_(section), id_(fragment.table.id(row)), fragment_(&fragment), row_(row) {}
  Editor(EditedSection& section, std::string_view id)
      : section_(section), id_(id), draft_(std::make_unique<EntityDraft>()) {}

  std::string_view id() const override { return id_; }
  Entity handle() const override { return std::bit_cast<Entity>(hash_name(id_)); }
  DVec3 origin() const override { return section_.origin(); }
  Location location() const override { return section_.host_.locate(id_); }

  const EntityEditor* parent() const override {
    return fragment_ != nullptr ? section_.find(std::bit_cast<Entity>(fragment_->parents[row_])) : nullptr;
  }

  std::uint32_t depth() const { return fragment_ != nullptr ? fragment_->depths[row_] : 0; }

  void copy_to(EntityDraft& draft) const {
    if (!draft_) return fragment_->table.copy_to(row_, draft);
    draft = *draft_;
  }

  struct Value {
    std::span<const std::byte> bytes;
    bool enabled;
  };

  std::optional<Value> value_of(const ComponentSchema* component) const {
    if (component == nullptr) return std::nullopt;
    if (draft_) {
      const EntityDraft::Part* part = draft_->find(*component);
      return part != nullptr ? std::optional(Value{draft_->bytes(*part), part->enabled}) : std::nullopt;
    }
    const EntityTable::Shape::Part* part = fragment_->table.find(row_, *component);
    return part != nullptr ? std::optional(Value{fragment_->table.value(row_, *part), part->enabled}) : std::nullopt;
  }

 private:
  const Vocabulary& vocabulary() const { return section_.vocabulary_; }

  std::optional<std::span<const std::byte>> read(const ComponentLayout& layout) const override {
    const std::optional<Value> value = value_of(find_declared(layout, vocabulary().schemas));
    return value ? std::optional(value->bytes) : std::nullopt;
  }

  bool is_enabled(const ComponentLayout& layout) const override {
    const std::optional<Value> value = value_of(find_declared(layout, vocabulary().schemas));
    return value && value->enabled;
  }

  void write(const ComponentLayout& layout, std::span<const std::byte> bytes) override {
    const ComponentSchema& component = changeable(declared(layout, vocabulary().schemas));
    std::vector<std::byte> value(bytes.begin(), bytes.end());
    kiln::detail::zero_padding(layout, value);
    check_references(component, value);
    if (section_.sources_.histories() != nullptr) record_changes(component, value);
    draft().assign(component, value);
    for (const std::uint32_t index : component.required) {
      const ComponentSchema& required = vocabulary().schemas.components()[index];
      const bool is_static = &required == &vocabulary().transform && value_of(&vocabulary().world_transform);
      if (!is_static) draft().ensure(required);
    }
    derive_built_ins(component);
  }

  void erase(const ComponentLayout& layout) override {
    const ComponentSchema* component = find_declared(layout, vocabulary().schemas);
    if (!value_of(component)) return;
    draft().remove(changeable(*component));
    record({.component = component, .kind = Assignment::Kind::Removed});
    derive_built_ins(*component);
  }

  void enable(const ComponentLayout& layout, bool enabled) override {
    const ComponentSchema* component = find_declared(layout, vocabulary().schemas);
    if (!value_of(component)) return;
    draft().ensure(*component).enabled = enabled;
    record({.component = component, .kind = Assignment::Kind::Enabled});
  }

  // Its section and its descendants' places follow from an entity's own.
  const ComponentSchema& changeable(const ComponentSchema& component) const {
    if (component.layout.id == layout_of<Destroyed>().id || component.layout.id == layout_of<Orphan>().id)
      throw BakerMisuse(fmt::format("only the runtime adds {}", short_name(component.layout.name)));
    const bool places = &component == &vocabulary().transform || &component == &vocabulary().world_transform;
    if (&component == &vocabulary().parent || (places && fragment_ != nullptr)) {
      throw BakerMisuse(fmt::format("{} is placed already, so its {} cannot be changed", in_quotes(id_),
                                    short_name(component.layout.name)));
    }
    return component;
  }

  void check_references(const ComponentSchema& component, std::span<const std::byte> value) const {
    const NamingFields& fields = vocabulary().naming_fields(component);
    const auto check = [&](std::span<const FieldSlot> slots, std::string_view what, auto is_known) {
      for_each_slot(slots, component.layout, value.size(), [&](const FieldSlot& slot, std::size_t offset) {
        const auto hash = load_value<std::uint64_t>(value, offset);
        if (hash == 0 || is_known(hash)) return;
        throw BakerMisuse(fmt::format("{}.{} is set to {}", short_name(component.layout.name), slot.field->name, what));
      });
    };
    check(fields.entities, "an entity that is not in this section",
          [&](std::uint64_t hash) { return section_.may_refer_to(hash); });
    check(fields.assets, "an asset that did not come from the context",
          [&](std::uint64_t hash) { return !section_.host_.context().path_of({hash}).empty(); });
  }

  void derive_built_ins(const ComponentSchema& changed) {
    const std::optional<Transform> transform = draft_->get<Transform>(vocabulary().transform);
    if (transform && (fragment_ == nullptr || !value_of(&vocabulary().world_transform))) {
      draft_->set(vocabulary().world_transform, to_world(*transform));
    }
    const Asset drawn = mesh_of(*draft_, vocabulary());
    if (&changed == &vocabulary().mesh_instance || (&changed == &vocabulary().morph_weight && drawn)) {
      follow_mesh(section_.host_.context().blob<Mesh>(drawn), vocabulary(), *draft_);
    }
    mark_mirrored(vocabulary(), *draft_);
  }

  void record_changes(const ComponentSchema& component, std::span<const std::byte> value) {
    const std::optional<Value> old = value_of(&component);
    if (!old || component.layout.storage == Storage::Buffer) {
      return record({.component = &component, .kind = Assignment::Kind::Bytes, .size = component.layout.size});
    }
    for (std::uint32_t offset = 0; offset < value.size(); ++offset) {
      if (old->bytes[offset] != value[offset]) record({nullptr, &component, Assignment::Kind::Bytes, offset, 1});
    }
  }

  void record(Assignment assignment) {
    assignment.baker = section_.host_.baker();
    if (Histories* histories = section_.sources_.histories()) histories->add(draft().history, std::move(assignment));
  }

  EntityDraft& draft() {
    if (!draft_) fragment_->table.copy_to(row_, *(draft_ = std::make_unique<EntityDraft>()));
    return *draft_;
  }

  EditedSection& section_;
  std::string_view id_;
  const Fragment* fragment_ = nullptr;  // null if it was added
  std::uint32_t row_ = 0;
  std::unique_ptr<EntityDraft> draft_;
};

EditedSection::EditedSection(std::string_view scene, std::span<const Fragment* const> fragments, Sources& sources,
                             EditingHost& host)
    : scene_(scene), fragments_(fragments), sources_(sources), vocabulary_(sources.vocabulary()), host_(host) {
  for (const Fragment* fragment : fragments) {
    for (std::uint32_t row = 0; row < fragment->table.size(); ++row) {
      owned_.push_back(std::make_unique<Editor>(*this, *fragment, row));
    }
  }
  std::ranges::stable_sort(owned_, {}, &Editor::id);
  for (const std::unique_ptr<Editor>& editor : owned_) editors_.push_back(editor.get());
}

EditedSection::~EditedSection() = default;

EntityEditor* EditedSection::find(Entity handle) {
  for (std::size_t index = by_hash_.size(); index < owned_.size(); ++index) {
    by_hash_[hash_name(owned_[index]->id())] = owned_[index].get();
  }
  const auto found = by_hash_.find(std::bit_cast<std::uint64_t>(handle));
  return found != by_hash_.end() ? found->second : nullptr;
}

EntityEditor& EditedSection::add(std::string_view name) {
  if (name.empty() || name.find_first_of("/@") != std::string_view::npos) {
    throw BakerMisuse(fmt::format(R"(a new entity's name cannot be empty or contain "/" or "@": {})", in_quotes(name)));
  }
  const std::string& id = added_ids_.emplace_back(fmt::format("{}@{}", name, this->name()));
  if (host_.scene_has(id) || find(std::bit_cast<Entity>(hash_name(id))) != nullptr) {
    throw BakerMisuse(fmt::format("the scene has an entity {} already", in_quotes(id)));
  }
  return *editors_.emplace_back(owned_.emplace_back(std::make_unique<Editor>(*this, id)).get());
}

std::vector<EntityEditor*> EditedSection::having(std::span<const ComponentLayout* const> components) {
  std::vector<const ComponentSchema*> wanted;
  for (const ComponentLayout* layout : components) wanted.push_back(find_declared(*layout, vocabulary_.schemas));
  std::vector<EntityEditor*> found;
  for (const std::unique_ptr<Editor>& editor : owned_) {
    const auto has = [&](const ComponentSchema* component) { return editor->value_of(component).has_value(); };
    if (std::ranges::all_of(wanted, has)) found.push_back(editor.get());
  }
  return found;
}

// A field may keep, or be given, a reference into `global` that the section came with.
bool EditedSection::may_refer_to(std::uint64_t id_hash) {
  if (find(std::bit_cast<Entity>(id_hash)) != nullptr) return true;
  if (referred_) return referred_->contains(id_hash);
  referred_.emplace();
  for (const Fragment* fragment : fragments_) {
    for (std::uint32_t row = 0; row < fragment->table.size(); ++row) {
      for (const EntityTable::Shape::Part& part : fragment->table.shape(row).parts) {
        const std::span<const std::byte> value = fragment->table.value(row, part);
        for_each_slot(vocabulary_.naming_fields(*part.component).entities, part.component->layout, value.size(),
                      [&](const FieldSlot& /*slot*/, std::size_t offset) {
                        referred_->insert(load_value<std::uint64_t>(value, offset));
                      });
      }
    }
  }
  return referred_->contains(id_hash);
}

Fragment EditedSection::finish() const {
  Fragment whole{.section = fragments_.front()->section};
  for (const Fragment* fragment : fragments_) {
    whole.names.insert(fragment->names.begin(), fragment->names.end());
    whole.former_ids.insert(whole.former_ids.end(), fragment->former_ids.begin(), fragment->former_ids.end());
  }
  const BakeTarget& target = sources_.target();
  EntityDraft draft;
  for (const std::unique_ptr<Editor>& editor : owned_) {
    editor->copy_to(draft);
    target.leave_out_components(draft);
    whole.table.append(editor->id(), draft);
    whole.depths.push_back(editor->depth());
  }
  return whole;
}

}  // namespace kiln::baker
