#include "resolve/component_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "kiln/materials.hpp"
#include "resolve/mesh_components.hpp"
#include "resolve/written_components.hpp"
#include "schema/model.hpp"
#include "source/file_kinds.hpp"
#include "source/json_values.hpp"
#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

double remainder_of(JsonValue number, float rounded) {
  if (const ShortDecimal decimal = short_decimal(number); decimal.divisor != 0) return decimal.value() - rounded;
  Diagnostics reported_already;
  const double precise = read_number(number, reported_already).value_or(rounded);
  return std::abs(precise) <= std::numeric_limits<float>::max() ? precise - rounded : 0;
}

Remainder remainder_of(JsonValue position, Vec3 rounded) {
  Remainder remainder;
  int axis = 0;
  for (const JsonValue number : position.elements()) {
    if (axis == 0) remainder.x = remainder_of(number, rounded.x);
    if (axis == 2) remainder.z = remainder_of(number, rounded.z);
    ++axis;
  }
  return remainder;
}

// Of Transform's keys, in any letter case.
bool names_position(std::string_view key) {
  constexpr std::string_view kPosition = "position";
  return same_text(key, kPosition) ||
         (key.size() >= kPosition.size() && ascii_lower(key[0]) == 'p' && fold(key) == kPosition);
}

}  // namespace

ComponentReader::ComponentReader(Sources& sources, Resolved& into, Diagnostics& diagnostics)
    : sources_(sources),
      vocabulary_(sources.vocabulary()),
      into_(into),
      diagnostics_(diagnostics),
      assets_(sources, into.asset_sources, diagnostics),
      histories_(sources.histories()) {}

void ComponentReader::merge(JsonValue components, EntityDraft& draft) {
  if (expect(components, JsonKind::Object, "\"components\"", diagnostics_)) merge_members(components, false, draft);
}

const ComponentSchema* ComponentReader::find_component(JsonValue key) {
  auto& [name, component] = recent_[rough_hash(key.text())];
  if (component != nullptr && same_text(name, key.text())) return component;
  const ComponentSchema* exact = vocabulary_.schemas.find_component(key.text());
  if (exact == nullptr) return component_named(vocabulary_.schemas, key, diagnostics_);
  name = key.text();
  return component = exact;
}

void ComponentReader::merge_members(JsonValue components, bool is_override, EntityDraft& draft) {
  given_.clear();
  for (const auto [key, value] : components.members()) {
    if (is_override && key.text().starts_with('$')) continue;
    const ComponentSchema* component = find_component(key);
    if (component == nullptr) continue;
    if (component->derived) {
      refuse_derived(*component, key, diagnostics_);
      continue;
    }
    if (std::ranges::find(given_, component) != given_.end()) {
      diagnostics_.error(key.location(), fmt::format("{} is given twice", component->layout.name));
      continue;
    }
    given_.push_back(component);
    merge_component(*component, {key, value}, draft);
  }
}

void ComponentReader::merge_override(JsonValue override, EntityDraft& draft, Placing& placing) {
  for (const auto [key, value] : override.members()) {
    if (key.text() == "$static") {
      placing.is_static = read_bool(value, diagnostics_);
    } else if (key.text() == "$enabled") {
      placing.enabled = read_bool(value, diagnostics_);
    } else if (key.text().starts_with('$')) {
      check_override_key(key, diagnostics_);
    }
  }
  merge_members(override, true, draft);
}

void ComponentReader::merge_component(const ComponentSchema& component, JsonMember written, EntityDraft& draft) {
  const auto [key, value] = written;
  const bool draws = &component == &vocabulary_.mesh_instance;
  if (draws && !former_mesh_) former_mesh_ = mesh_of(draft, vocabulary_);
  if (value.kind() == JsonKind::Null) {
    draft.remove(component);
    removed_.emplace_back(&component, key);
    if (&component == &vocabulary_.transform) written_remainder_.emplace();
  } else if (component.layout.storage == Storage::Buffer) {
    merge_buffer(component, value, draft);
  } else {
    merge_value(component, value, draft);
  }
  if (draws) check_material(value, draft);
  if (draws && *former_mesh_) written_mesh_ = value;
  if (&component == &vocabulary_.morph_weight) written_weights_ = value;
  if (histories_ != nullptr) histories_->add_merged(draft.history, component, written);
}

void ComponentReader::complete(EntityDraft& draft, Placing& placing) {
  if (written_remainder_) placing.remainder = *written_remainder_;
  written_remainder_.reset();
  for (std::size_t part = 0; part < draft.parts().size(); ++part) {
    for (const std::uint32_t index : draft.parts()[part].component->required) {
      // These two get their defaults only once it is known that no ancestor has a value.
      const ComponentSchema& required = vocabulary_.schemas.components()[index];
      if (&required != &vocabulary_.tint && &required != &vocabulary_.material_variant) draft.ensure(required);
    }
  }
  for (const auto& [component, key] : removed_) {
    if (draft.find(*component) == nullptr) continue;
    diagnostics_.warning(key.location(), fmt::format("this entity requires {}, so null only resets it to its defaults",
                                                     short_name(component->layout.name)));
  }
  removed_.clear();
  if (former_mesh_ || written_weights_) settle_mesh(draft);
}

void ComponentReader::merge_value(const ComponentSchema& component, JsonValue value, EntityDraft& draft) {
  EntityDraft::Part& part = draft.ensure(component);
  if (value.kind() != JsonKind::Object)
    return report_kind(value, JsonKind::Object, short_name(component.layout.name), diagnostics_);
  read_fields(value, component, draft.bytes(part), *this, diagnostics_);
  for (const auto [key, field] : value.members()) {
    if (same_text(key.text(), "$enabled")) {
      merge_enabled(field, part);
    } else if (&component == &vocabulary_.transform && names_position(key.text())) {
      written_remainder_ = remainder_of(field, load_value<Vec3>(draft.bytes(part), offsetof(Transform, position)));
    }
  }
}

void ComponentReader::merge_buffer(const ComponentSchema& component, JsonValue value, EntityDraft& draft) {
  const WrittenBuffer written(value);
  if (written.elements && read_elements(component, *written.elements, elements_, *this, diagnostics_))
    draft.assign(component, elements_);
  if (written.enabled) merge_enabled(*written.enabled, draft.ensure(component));
}

void ComponentReader::merge_enabled(JsonValue value, EntityDraft::Part& part) {
  part.enabled = read_enabled(*part.component, value, diagnostics_).value_or(part.enabled);
}

// It has two types, which no (asset) attribute can express.
void ComponentReader::check_material(JsonValue value, const EntityDraft& draft) const {
  const MeshInstance drawn = draft.get<MeshInstance>(vocabulary_.mesh_instance).value_or(MeshInstance{});
  const AssetFinder::Named* material = assets_.named(drawn.material);
  if (material != nullptr && material->type != BlobTraits<Material>::layout.name &&
      material->type != BlobTraits<MaterialList>::layout.name) {
    diagnostics_.error(value.find("material").value_or(value).location(),
                       fmt::format("{} is not a material", in_quotes(material->path)));
  }
}

// Fields are merged one by one, so the list that was made for the former mesh stays.
void ComponentReader::check_material_list(Mesh mesh, JsonValue where, const EntityDraft& draft) {
  const MaterialList list = assets_.material_list(draft.get<MeshInstance>(vocabulary_.mesh_instance)->material);
  if (!list || list.materials().size() == mesh.primitives().size()) return;
  diagnostics_.warning(
      where.location(),
      fmt::format("the materials are a list for another mesh: it has {}, and this mesh needs {}; set \"material\" too",
                  list.materials().size(), mesh.primitives().size()));
}

// Waits until all is merged, so that the order of keys does not matter.
void ComponentReader::settle_mesh(EntityDraft& draft) {
  const Asset drawn = mesh_of(draft, vocabulary_);
  const bool is_replaced = std::exchange(former_mesh_, {}).value_or(drawn) != drawn;
  const std::optional<JsonValue> written = std::exchange(written_weights_, {});
  const std::optional<JsonValue> replacement = std::exchange(written_mesh_, {});
  if (!is_replaced && !written) return;
  const Mesh mesh = assets_.mesh(drawn);
  if (mesh && is_replaced && replacement) check_material_list(mesh, *replacement, draft);
  const EntityDraft::Part* weights = written ? draft.find(vocabulary_.morph_weight) : nullptr;
  if (mesh && weights != nullptr) {
    if (weights->size > mesh.morph_weights().size_bytes()) {
      diagnostics_.error(written->location(),
                         fmt::format("the mesh has only {} morph targets", mesh.morph_weights().size()));
    }
    elements_.assign(draft.bytes(*weights).begin(), draft.bytes(*weights).end());
    elements_.resize(mesh.morph_weights().size_bytes());
    draft.assign(vocabulary_.morph_weight, elements_);
  }
  // A skin's bounds need its joints, and so wait for the first frame.
  if (is_replaced || (mesh && draft.find(vocabulary_.skinned) == nullptr)) follow_mesh(mesh, vocabulary_, draft);
}

std::uint32_t ComponentReader::add_reference(JsonValue text) {
  into_.references.push_back({std::string(text.text()), {}, {0, reference_places_ != nullptr ? kNone : text.number()}});
  if (reference_places_ != nullptr) reference_places_->push_back(text.location());
  return static_cast<std::uint32_t>(into_.references.size() - 1);
}

Entity ComponentReader::entity(JsonValue text) {
  return std::bit_cast<Entity>(ReferenceNumber{add_reference(text)} + 1);
}

Link ComponentReader::link(JsonValue text) {
  const Address address = split_address(text.text(), sources_.inputs());
  const bool names_scene = sources_.inputs().kind_of(address.file) == FileKind::Scene && !address.part.empty();
  const std::string* scene = names_scene ? assets_.find_file(address.file, text) : nullptr;
  if (names_scene && scene == nullptr) return {};

  const ReferenceNumber number = ReferenceNumber{add_reference(text)} + 1;
  if (names_scene) into_.references.back() = {std::string(address.part), *scene, into_.references.back().origin};
  return {{number}, {}};
}

Name ComponentReader::add_name(std::string_view text, JsonValue where) {
  const Name name = Name::of(text);
  if (const std::string* other = name ? into_.add_name(name.hash, text) : nullptr) {
    diagnostics_.error(where.location(),
                       fmt::format("this name has the same hash as {}; change one of them", in_quotes(*other)));
  }
  return name;
}

}  // namespace kiln::baker
