#include "dump/component_printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "console/wording.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/function_ref.hpp"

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

std::string hash_text(std::uint64_t hash) {
  return fmt::format("#{:016x}", hash);
}

void append_comma(std::string& out) {
  out += ',';
  out += ' ';
}

char* write_float(char* out, const std::byte* bytes) {
  // Half of all the numbers in a level are 0 or 1.
  constexpr auto kOne = std::bit_cast<std::uint32_t>(1.0F);
  const auto bits = load<std::uint32_t>(bytes);
  if (bits != 0 && bits != kOne) return baker::write_json_number(out, load<float>(bytes));
  *out = bits == 0 ? '0' : '1';
  return out + 1;
}

bool is_vector(FieldKind kind) {
  return kind == FieldKind::Vec2 || kind == FieldKind::Vec3 || kind == FieldKind::Vec4 || kind == FieldKind::Quat;
}

// Recursion follows nested structs, which kMaxStructNesting bounds.
struct ValueWriter {
  const ComponentLayout& layout;
  std::span<const std::string> keys;
  const ReferenceTexts& texts;
  std::string& out;

  void object(FieldRange fields, const std::byte* bytes) const {
    out += '{';
    for (const Field& field : fields) {
      if (&field != &*fields.begin()) append_comma(out);
      out += keys[&field - layout.fields.data()];
      whole(field, bytes + field.offset);
    }
    out += '}';
  }

  void whole(const Field& field, const std::byte* bytes) const {
    if (field.count == 0) return element(field, bytes);
    array(field.count, [&](std::size_t index) { element(field, bytes + index * field.size); });
  }

  void array(std::size_t count, FunctionRef<void(std::size_t)> write_element) const {
    out += '[';
    for (std::size_t index = 0; index < count; ++index) {
      if (index != 0) append_comma(out);
      write_element(index);
    }
    out += ']';
  }

  void element(const Field& field, const std::byte* bytes) const {
    switch (field.kind) {
      case FieldKind::Boolean:
        json().boolean(*bytes != std::byte{0});
        return;
      case FieldKind::Float:
        json().number(load<float>(bytes));
        return;
      case FieldKind::Double:
        json().number(load<double>(bytes));
        return;
      case FieldKind::Vec2:
      case FieldKind::Vec3:
      case FieldKind::Vec4:
      case FieldKind::Quat:
        return append_floats(out, {bytes, field.size});
      case FieldKind::Entity:
        return string_or_null(texts.id_of(load<Entity>(bytes)));
      case FieldKind::Link:
        return string_or_null(link_text(load<Link>(bytes)));
      case FieldKind::Asset:
        return asset(load<Asset>(bytes));
      case FieldKind::Name:
        json().string(name_text(load<Name>(bytes)));
        return;
      case FieldKind::Text:
        return text({reinterpret_cast<const char*>(bytes), field.size});
      case FieldKind::Struct:
        return object(fields_of(field), bytes);
      default:
        return field.bit_flags ? flags(field, bytes) : integer(field, bytes);
    }
  }

  void integer(const Field& field, const std::byte* bytes) const {
    const std::int64_t value = load_integer(field.kind, bytes);
    if (const EnumValue* named = find_enum_value(field.enum_values, value)) {
      json().string(named->name);
    } else if (field.kind == FieldKind::UInt64) {
      json().uint64(static_cast<std::uint64_t>(value));
    } else {
      json().int64(value);
    }
  }

  // Bits that have no name follow as one number.
  void flags(const Field& field, const std::byte* bytes) const {
    const std::uint64_t all_bits = ~std::uint64_t{0} >> (64 - 8 * field.size);
    std::uint64_t bits = static_cast<std::uint64_t>(load_integer(field.kind, bytes)) & all_bits;
    baker::JsonWriter list(out);
    list.begin_array();
    for (const EnumValue& flag : field.enum_values) {
      const std::uint64_t mask = static_cast<std::uint64_t>(flag.value) & all_bits;
      if (mask == 0 || (bits & mask) != mask) continue;
      list.string(flag.name);
      bits &= ~mask;
    }
    if (bits != 0) list.uint64(bits);
    list.end_array();
  }

  void asset(Asset value) const {
    const std::string_view path = texts.path_of(value);
    return value && path.empty() ? string_or_null(hash_text(value.id)) : string_or_null(path);
  }

  std::string link_text(Link link) const {
    return link && link.scene ? name_text(link.scene) + "#" + name_text(link.id) : name_text(link.id);
  }

  std::string name_text(Name name) const {
    if (!name) return {};
    const std::string_view known = texts.text_of(name);
    return known.empty() ? hash_text(name.hash) : std::string(known);
  }

  void text(std::string_view padded) const { json().string(padded.substr(0, padded.find('\0'))); }
  void string_or_null(std::string_view value) const { value.empty() ? json().null() : json().string(value); }

  // For one value, with no separator before it.
  baker::JsonWriter json() const { return baker::JsonWriter(out); }
};

}  // namespace

std::string json_key(std::string_view name) {
  return as_json_string(name) + ": ";
}

ComponentPrinter::ComponentPrinter(const ComponentLayout& layout) : layout_(layout) {
  for (const Field& field : layout.fields) keys_.push_back(json_key(field.name));
  add_text("{");
  for (const Field& field : fields_of(layout)) {
    if (&field != layout.fields.data()) add_text(", ");
    add_text(keys_[&field - layout.fields.data()]);
    if (field.count == 0 && is_vector(field.kind)) {
      for (std::size_t offset = 0; offset < field.size; offset += sizeof(float)) {
        add_text(offset == 0 ? "[" : ", ");
        add_value(Piece::Value::Float, field.offset + offset);
      }
      add_text("]");
    } else {
      const bool is_float = field.count == 0 && field.kind == FieldKind::Float;
      add_value(is_float ? Piece::Value::Float : Piece::Value::Other, field.offset, &field);
    }
  }
  add_text("}");
}

void ComponentPrinter::add_text(std::string_view text) {
  for (const char c : text) {
    if (pieces_.empty() || pieces_.back().value != Piece::Value::None || pieces_.back().length == sizeof(Piece::text)) {
      pieces_.emplace_back();
    }
    Piece& piece = pieces_.back();
    piece.text[piece.length++] = c;
  }
}

void ComponentPrinter::add_value(Piece::Value value, std::size_t offset, const Field* field) {
  Piece& piece = pieces_.back();
  piece.value = value;
  piece.offset = static_cast<std::uint32_t>(offset);
  piece.field = field;
}

// Gathers text on the stack, because adding to a string costs more than writing a number.
void ComponentPrinter::append_object(std::string& out, const std::byte* bytes, const ReferenceTexts& texts) const {
  constexpr std::ptrdiff_t kEnough = 512;
  std::array<char, kEnough + sizeof(Piece::text) + baker::kLongestJsonNumber> gathered;
  char* end = gathered.data();
  const auto flush = [&] { out.append(gathered.data(), std::exchange(end, gathered.data()) - gathered.data()); };
  for (const Piece& piece : pieces_) {
    if (end - gathered.data() > kEnough) flush();
    std::memcpy(end, piece.text.data(), piece.text.size());
    end += piece.length;
    if (piece.value == Piece::Value::Float) {
      end = write_float(end, bytes + piece.offset);
    } else if (piece.value == Piece::Value::Other) {
      flush();
      ValueWriter{layout_, keys_, texts, out}.whole(*piece.field, bytes + piece.offset);
    }
  }
  flush();
}

void ComponentPrinter::append(std::string& out, std::span<const std::byte> bytes, bool enabled,
                              const ReferenceTexts& texts) const {
  if (layout_.storage == Storage::Buffer) {
    if (!enabled) out += R"({"$elements": )";
    out += '[';
    for (std::size_t offset = 0; offset + layout_.size <= bytes.size(); offset += layout_.size) {
      if (offset != 0) append_comma(out);
      append_object(out, &bytes[offset], texts);
    }
    out += ']';
  } else {
    append_object(out, bytes.data(), texts);
    if (!enabled) out.pop_back();  // to reopen the object
  }
  if (enabled) return;
  if (!layout_.fields.empty()) append_comma(out);
  out += R"("$enabled": false})";
}

void ComponentPrinter::append_field(std::string& out, const Field& field, const std::byte* bytes,
                                    const ReferenceTexts& texts) const {
  ValueWriter{layout_, keys_, texts, out}.whole(field, bytes);
}

void append_floats(std::string& out, std::span<const std::byte> floats) {
  constexpr std::size_t kMostFloats = 4;
  std::array<char, kMostFloats*(baker::kLongestJsonNumber + 2)> text;
  char* end = text.data();
  *end++ = '[';
  for (std::size_t index = 0; index < std::min(kMostFloats, floats.size() / sizeof(float)); ++index) {
    if (index != 0) end = std::copy_n(", ", 2, end);
    end = write_float(end, &floats[index * sizeof(float)]);
  }
  *end++ = ']';
  out.append(text.data(), end - text.data());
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
