#include "dump/component_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace kiln::cli {
namespace {

template <class T>
T load(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

const EnumValue* find_enum_value(std::span<const EnumValue> values, std::int64_t value) {
  // Most enums count up from zero.
  const auto guess = static_cast<std::uint64_t>(value);
  if (guess < values.size() && values[guess].value == value) return &values[guess];
  const auto found = std::ranges::find(values, value, &EnumValue::value);
  return found != values.end() ? &*found : nullptr;
}

std::string text_or_hash(std::string_view text, std::uint64_t hash) {
  return text.empty() && hash != 0 ? fmt::format("#{:016x}", hash) : std::string(text);
}

// Recursion follows nested structs, which kMaxStructNesting bounds.
class ValueWriter {
 public:
  ValueWriter(baker::JsonWriter& json, const ReferenceTexts& texts) : json_(json), texts_(texts) {}

  void members(FieldRange fields, const std::byte* bytes) {
    for (const Field& field : fields) {
      json_.key(field.name);
      if (field.count != 0) json_.begin_array();
      for (std::size_t index = 0; index < field.elements(); ++index) {
        element(field, bytes + field.offset + index * field.size);
      }
      if (field.count != 0) json_.end_array();
    }
  }

  void buffer(const ComponentLayout& layout, std::span<const std::byte> bytes) {
    json_.begin_array();
    for (; bytes.size() >= layout.size; bytes = bytes.subspan(layout.size)) object(fields_of(layout), bytes.data());
    json_.end_array();
  }

 private:
  void object(FieldRange fields, const std::byte* bytes) {
    json_.begin_object();
    members(fields, bytes);
    json_.end_object();
  }

  void element(const Field& field, const std::byte* bytes) {
    switch (field.kind) {
      case FieldKind::Bool:
        json_.boolean(*bytes != std::byte{0});
        return;
      case FieldKind::Float:
        json_.number(load<float>(bytes));
        return;
      case FieldKind::Double:
        json_.number(load<double>(bytes));
        return;
      case FieldKind::Vec2:
      case FieldKind::Vec3:
      case FieldKind::Vec4:
      case FieldKind::Quat:
        return floats(bytes, field.size);
      case FieldKind::Entity:
        return entity(load<Entity>(bytes));
      case FieldKind::Link:
        return link(load<Link>(bytes));
      case FieldKind::Asset:
        return asset(load<Asset>(bytes));
      case FieldKind::Name:
        json_.string(name_text(load<Name>(bytes)));
        return;
      case FieldKind::Text:
        return text({reinterpret_cast<const char*>(bytes), field.size});
      case FieldKind::Struct:
        return object(fields_of(field), bytes);
      default:
        return field.bit_flags ? flags(field, bytes) : integer(field, bytes);
    }
  }

  void floats(const std::byte* bytes, std::size_t size) {
    json_.begin_array();
    for (std::size_t offset = 0; offset < size; offset += sizeof(float)) json_.number(load<float>(bytes + offset));
    json_.end_array();
  }

  void integer(const Field& field, const std::byte* bytes) {
    const std::int64_t value = load_integer(field.kind, bytes);
    if (const EnumValue* named = find_enum_value(field.enum_values, value)) {
      json_.string(named->name);
    } else if (field.kind == FieldKind::UInt64) {
      json_.uint64(static_cast<std::uint64_t>(value));
    } else {
      json_.int64(value);
    }
  }

  // Bits that have no name follow as one number.
  void flags(const Field& field, const std::byte* bytes) {
    const std::uint64_t all_bits = ~std::uint64_t{0} >> (64 - 8 * field.size);
    std::uint64_t bits = static_cast<std::uint64_t>(load_integer(field.kind, bytes)) & all_bits;
    json_.begin_array();
    for (const EnumValue& flag : field.enum_values) {
      const std::uint64_t mask = static_cast<std::uint64_t>(flag.value) & all_bits;
      if (mask == 0 || (bits & mask) != mask) continue;
      json_.string(flag.name);
      bits &= ~mask;
    }
    if (bits != 0) json_.uint64(bits);
    json_.end_array();
  }

  void text(std::string_view padded) { json_.string(padded.substr(0, padded.find('\0'))); }

  void entity(Entity value) {
    const std::string_view id = value ? texts_.id_of(value) : "";
    id.empty() ? json_.null() : json_.string(id);
  }

  void link(Link value) {
    if (!value) {
      json_.null();
    } else {
      json_.string(value.scene ? name_text(value.scene) + "#" + name_text(value.id) : name_text(value.id));
    }
  }

  void asset(Asset value) {
    if (!value) {
      json_.null();
    } else {
      const std::string_view path = texts_.path_of(value);
      path.empty() ? json_.string(text_or_hash(path, value.id)) : json_.string(path);
    }
  }

  std::string name_text(Name name) const { return text_or_hash(name ? texts_.text_of(name) : "", name.hash); }

  baker::JsonWriter& json_;
  const ReferenceTexts& texts_;
};

}  // namespace

void write_component(baker::JsonWriter& json, const ComponentValue& value, const ReferenceTexts& texts) {
  const ComponentLayout& layout = *value.layout;
  const bool is_buffer = layout.storage == Storage::Buffer;
  ValueWriter writer(json, texts);
  if (is_buffer && value.enabled) return writer.buffer(layout, value.bytes);

  json.begin_object();
  if (is_buffer) {
    json.key("$elements");
    writer.buffer(layout, value.bytes);
  } else {
    writer.members(fields_of(layout), value.bytes.data());
  }
  if (!value.enabled) json.key("$enabled").boolean(false);
  json.end_object();
}

std::unordered_map<std::uint64_t, std::string_view> shown_names(std::span<const ComponentLayout> components) {
  std::unordered_map<std::string_view, std::size_t> uses;
  for (const ComponentLayout& layout : components) ++uses[short_name(layout.name)];
  std::unordered_map<std::uint64_t, std::string_view> names;
  for (const ComponentLayout& layout : components) {
    names[layout.id] = uses[short_name(layout.name)] == 1 ? short_name(layout.name) : layout.name;
  }
  return names;
}

}  // namespace kiln::cli
