#include "resolve/traced_values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kiln/function_ref.hpp"
#include "resolve/history.hpp"
#include "schema/model.hpp"

namespace kiln::baker {
namespace {

class ValueTracer {
 public:
  ValueTracer(const EntityDraft& entity, const Vocabulary& vocabulary) : entity_(entity), vocabulary_(vocabulary) {}

  std::vector<TracedValue> run() {
    for (const EntityDraft::Part& part : entity_.parts()) {
      component_ = part.component;
      const ComponentLayout& layout = component_->layout;
      if (layout.size == 0 || layout.storage == Storage::Buffer) {
        const Setting* written =
            latest(*component_, [](const Setting& one) { return one.kind == Setting::Kind::Bytes; });
        add({}, written != nullptr ? written : latest(*component_, [](const Setting&) { return true; }),
            *component_->record);
      } else {
        add_fields(fields_of(layout), *component_->record, "", 0);
      }
      if (part.enabled) continue;
      add({.path = "$enabled"},
          latest(*component_, [](const Setting& one) { return one.kind == Setting::Kind::Enabled; }),
          *component_->record);
    }
    return std::move(values_);
  }

 private:
  // Since the component was last removed.
  const Setting* latest(const ComponentSchema& component, FunctionRef<bool(const Setting&)> fits) const {
    for (const Setting* setting = entity_.history; setting != nullptr; setting = setting->previous) {
      if (setting->component != &component) continue;
      if (setting->kind == Setting::Kind::Removed) break;
      if (fits(*setting)) return setting;
    }
    return nullptr;
  }

  // kMaxStructNesting bounds the recursion.
  void add_fields(FieldRange fields, const Record& record, const std::string& prefix, std::uint32_t base) {
    for (const Field& field : fields) {
      const Member& member = *std::ranges::find(record.members, field.name, &Member::name);
      const std::uint32_t begin = base + field.offset;
      const std::uint32_t end = begin + field.size * field.elements();
      if (field.kind == FieldKind::Struct && field.count == 0) {
        add_fields(fields_of(field), *member.record, prefix + member.name + ".", begin);
        continue;
      }
      const auto overlaps = [&](const Setting& one) { return one.offset < end && begin < one.offset + one.size; };
      const auto index = static_cast<std::uint32_t>(&field - component_->layout.fields.data());
      add({.path = prefix + member.name, .field = index, .offset = begin}, latest(*component_, overlaps), member);
    }
  }

  void add(TracedValue value, const Setting* setting, const Definition& declaration) {
    const auto is_any = [](const Setting&) { return true; };
    value.component = component_->layout.name;
    if (setting != nullptr) {
      value.cause = setting->source ? "" : fmt::format("set by {}", setting->baker);
    } else if (component_->derived) {
      const ComponentSchema* origin = component_ == &vocabulary_.world_transform ? &vocabulary_.transform
                                      : component_ == &vocabulary_.local_bounds  ? &vocabulary_.mesh_instance
                                                                                 : nullptr;
      value.cause = origin != nullptr ? fmt::format("derived from {}", origin->record->name) : "derived";
      setting = origin != nullptr ? latest(*origin, is_any) : nullptr;
    } else if (is_inherited()) {
      value.cause = "inherited";
    } else {
      value.cause = "default";
      const bool is_built_in = vocabulary_.schemas.model().files[component_->record->file].builtin;
      if (!is_built_in) value.location = vocabulary_.schemas.locate(declaration.place);
    }
    if (setting != nullptr && setting->source) value.location = setting->source->locate(setting->source_offset);
    values_.push_back(std::move(value));
  }

  bool is_inherited() const {
    const bool has_value =
        (component_ == &vocabulary_.tint || component_ == &vocabulary_.material_variant) &&
        !std::ranges::equal(entity_.bytes(*entity_.find(*component_)), std::as_bytes(component_->layout.defaults));
    return (has_value || component_ == &vocabulary_.hidden) &&
           latest(*component_, [](const Setting&) { return true; }) == nullptr;
  }

  const EntityDraft& entity_;
  const Vocabulary& vocabulary_;
  const ComponentSchema* component_ = nullptr;  // in hand
  std::vector<TracedValue> values_;
};

}  // namespace

std::vector<TracedValue> traced_values(const EntityDraft& entity, const Vocabulary& vocabulary) {
  return ValueTracer(entity, vocabulary).run();
}

}  // namespace kiln::baker
