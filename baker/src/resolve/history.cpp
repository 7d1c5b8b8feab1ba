#include "resolve/history.hpp"

#include "schema/model.hpp"
#include "schema/read_value.hpp"

namespace kiln::baker {
namespace {

Setting setting_at(JsonValue where, const ComponentSchema& component, Setting::Kind kind, std::uint32_t offset = 0,
                   std::uint32_t size = 0) {
  return {nullptr, &component, kind, offset, size, where.source(), where.offset()};
}

}  // namespace

void Histories::add(const Setting*& history, Setting setting) {
  setting.previous = history;
  const std::lock_guard lock(mutex_);
  history = &settings_.emplace_back(std::move(setting));
}

void Histories::add_whole(const Setting*& history, const ComponentSchema& component, JsonValue where) {
  add(history, setting_at(where, component, Setting::Kind::Bytes, 0, component.layout.size));
}

void Histories::add_merged(const Setting*& history, const ComponentSchema& component, JsonMember written) {
  const auto [key, value] = written;
  const bool removes = value.kind() == JsonKind::Null;
  add(history, setting_at(key, component, removes ? Setting::Kind::Removed : Setting::Kind::Named));
  if (const std::optional<JsonValue> enabled = value.find("$enabled")) {
    add(history, setting_at(*enabled, component, Setting::Kind::Enabled));
  }
  if (component.layout.storage != Storage::Buffer) {
    add_fields(history, component, *component.record, 0, value);
  } else if (value.kind() == JsonKind::Array || value.find("$elements")) {
    add_whole(history, component, key);
  }
}

// kMaxStructNesting bounds the recursion.
void Histories::add_fields(const Setting*& history, const ComponentSchema& component, const Record& record,
                           std::uint32_t offset, JsonValue object) {
  Diagnostics reported_already;
  for_each_field(object, record, reported_already, [&](const GivenField& field) {
    const Member& member = record.members[field.member];
    if (member.record != nullptr && member.count == 0) {
      add_fields(history, component, *member.record, offset + member.offset, field.value);
    } else {
      add(history, setting_at(field.key, component, Setting::Kind::Bytes, offset + member.offset,
                              member.size * member.elements()));
    }
  });
}

}  // namespace kiln::baker
