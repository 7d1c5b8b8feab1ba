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
        const Assignment* written =
            latest(*component_, [](const Assignment& one) { return one.kind == Assignment::Kind::Bytes; });
        add({}, written != nullptr ? written : latest(*component_, [](const Assignment&) { return true; }),
            *component_->compound);
      } else {
        add_fields(fields_of(layout), *component_->compound, "", 0);
      }
      if (part.enabled) continue;
      add({.path = "$enabled"},
          latest(*component_, [](const Assignment& one) { return one.kind == Assignment::Kind::Enabled; }),
          *component_->compound);
    }
    return std::move(values_);
  }

 private:
  // Since the component was last removed.
  const Assignment* latest(const ComponentSchema& component, FunctionRef<bool(const Assignment&)> fits) const {
    for (const Assignment* assignment = entity_.history; assignment != nullptr; assignment = assignment->previous) {
      if (assignment->component != &component) continue;
      if (assignment->kind == Assignment::Kind::Removed) break;
      if (fits(*assignment)) return assignment;
    }
    return nullptr;
  }

  // kMaxStructNesting bounds the recursion.
  void add_fields(FieldRange fields, const Compound& compound, const std::string& prefix, std::uint32_t base) {
    for (const Field& field : fields) {
      const Member& member = *std::ranges::find(compound.members, field.name, &Member::name);
      const std::uint32_t begin = base + field.offset;
      const std::uint32_t end = begin + field.size * field.elements();
      if (field.kind == FieldKind::Struct && field.count == 0) {
        add_fields(fields_of(field), *member.compound, prefix + member.name + ".", begin);
        continue;
      }
      const auto overlaps = [&](const Assignment& one) { return one.offset < end && begin < one.offset + one.size; };
      const auto index = static_cast<std::uint32_t>(&field - component_->layout.fields.data());
      add({.path = prefix + member.name, .field = index, .offset = begin}, latest(*component_, overlaps), member);
    }
  }

  void add(TracedValue value, const Assignment* assignment, const Definition& declaration) {
    const auto is_any = [](const Assignment&) { return true; };
    value.component = component_->layout.name;
    if (assignment != nullptr) {
      value.cause = assignment->source ? "" : fmt::format("set by {}", assignment->baker);
    } else if (component_->derived) {
      const ComponentSchema* origin = component_ == &vocabulary_.world_transform ? &vocabulary_.transform
                                      : component_ == &vocabulary_.local_bounds  ? &vocabulary_.mesh_instance
                                                                                 : nullptr;
      value.cause = origin != nullptr ? fmt::format("derived from {}", origin->compound->name) : "derived";
      assignment = origin != nullptr ? latest(*origin, is_any) : nullptr;
    } else if (is_inherited()) {
      value.cause = "inherited";
    } else {
      value.cause = "default";
      const bool is_built_in = vocabulary_.schemas.model().files[component_->compound->file].builtin;
      if (!is_built_in) value.location = vocabulary_.schemas.locate(declaration.place);
    }
    if (assignment != nullptr && assignment->source)
      value.location = assignment->source->locate(assignment->source_offset);
    values_.push_back(std::move(value));
  }

  bool is_inherited() const {
    const bool has_value =
        (component_ == &vocabulary_.tint || component_ == &vocabulary_.material_variant) &&
        !std::ranges::equal(entity_.bytes(*entity_.find(*component_)), std::as_bytes(component_->layout.defaults));
    return (has_value || component_ == &vocabulary_.hidden) &&
           latest(*component_, [](const Assignment&) { return true; }) == nullptr;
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
