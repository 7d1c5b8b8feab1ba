#include "resolve/history.hpp"

#include "schema/model.hpp"
#include "schema/read_value.hpp"

namespace kiln::baker {
namespace {

Assignment assignment_at(JsonValue where, const ComponentSchema& component, Assignment::Kind kind,
                         std::uint32_t offset = 0, std::uint32_t size = 0) {
  return {nullptr, &component, kind, offset, size, where.source(), where.offset()};
}

}  // namespace

void Histories::add(const Assignment*& history, Assignment assignment) {
  assignment.previous = history;
  const std::lock_guard lock(mutex_);
  history = &assignments_.emplace_back(std::move(assignment));
}

void Histories::add_whole(const Assignment*& history, const ComponentSchema& component, JsonValue where) {
  add(history, assignment_at(where, component, Assignment::Kind::Bytes, 0, component.layout.size));
}

void Histories::add_merged(const Assignment*& history, const ComponentSchema& component, JsonMember written) {
  const auto [key, value] = written;
  const bool removes = value.kind() == JsonKind::Null;
  add(history, assignment_at(key, component, removes ? Assignment::Kind::Removed : Assignment::Kind::Named));
  if (const std::optional<JsonValue> enabled = value.find("$enabled")) {
    add(history, assignment_at(*enabled, component, Assignment::Kind::Enabled));
  }
  if (component.layout.storage != Storage::Buffer) {
    add_fields(history, component, *component.compound, 0, value);
  } else if (value.kind() == JsonKind::Array || value.find("$elements")) {
    add_whole(history, component, key);
  }
}

// kMaxStructNesting bounds the recursion.
void Histories::add_fields(const Assignment*& history, const ComponentSchema& component, const Compound& compound,
                           std::uint32_t offset, JsonValue object) {
  Diagnostics reported_already;
  for_each_field(object, compound, reported_already, [&](const GivenField& field) {
    const Member& member = compound.members[field.member];
    if (member.compound != nullptr && member.count == 0) {
      add_fields(history, component, *member.compound, offset + member.offset, field.value);
    } else {
      add(history, assignment_at(field.key, component, Assignment::Kind::Bytes, offset + member.offset,
                                 member.size * member.elements()));
    }
  });
}

}  // namespace kiln::baker
