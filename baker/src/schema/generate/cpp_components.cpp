#include "schema/generate/cpp_components.hpp"

#include <algorithm>
#include <vector>

#include "schema/generate/cpp_spelling.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kKindNames[] = {"Boolean", "Int8",   "UInt8", "Int16",  "UInt16", "Int32", "UInt32",
                                           "Int64",   "UInt64", "Float", "Double", "Vec2",   "Vec3",  "Vec4",
                                           "Quat",    "Entity", "Link",  "Asset",  "Name",   "Text",  "Struct"};

void write_flag_operators(const EnumType& type, CppText& out) {
  const std::string name = cpp_short_name(type);
  const std::string bits = cpp_type(type.kind);
  std::int64_t all = 0;
  for (const EnumValue& value : type.values) all |= value.value;
  out.gap();
  for (const char sign : {'|', '&', '^'}) {
    out.line("constexpr {0} operator{1}({0} lhs, {0} rhs) {{", name, sign);
    out.line("  return static_cast<{0}>(static_cast<{2}>(lhs) {1} static_cast<{2}>(rhs));\n}}", name, sign, bits);
    out.line("constexpr {0}& operator{1}=({0}& lhs, {0} rhs) {{ return lhs = lhs {1} rhs; }}", name, sign);
  }
  out.line("constexpr {0} operator~({0} rhs) {{ return {0}{{{1}}} ^ rhs; }}", name, cpp_integer(all, type.kind));
  out.line("/// Whether `lhs` has every flag of `rhs`.");
  out.line("constexpr bool has({0} lhs, {0} rhs) {{ return (lhs & rhs) == rhs; }}", name);
}

void write_layout_checks(const Compound& compound, CppText& out) {
  const std::string name = cpp_short_name(compound);
  if (compound.members.empty()) return out.line("static_assert(std::is_empty_v<{}>);", name);
  out.line("static_assert(sizeof({0}) == {1} && alignof({0}) == {2});", name, compound.size, compound.alignment);
  for (const Member& member : compound.members) {
    out.line("static_assert(offsetof({}, {}) == {});", name, cpp_name(member.name), member.offset);
  }
}

// Writes each enum's values once. Gives them in the order of the numbers in their arrays' names.
std::vector<const EnumValue*> write_enum_values(std::span<const Field> fields, CppText& out) {
  std::vector<const EnumValue*> written;
  for (const Field& field : fields) {
    if (field.enum_values.empty() || std::ranges::find(written, field.enum_values.data()) != written.end()) continue;
    std::vector<std::string> items;
    for (const EnumValue& value : field.enum_values) {
      items.push_back(fmt::format("{{{}, {}}}", cpp_string(value.name), cpp_integer(value.value, FieldKind::Int64)));
    }
    out.list(fmt::format("  static constexpr EnumValue enum_{}[] = {{", written.size()), items, "};");
    written.push_back(field.enum_values.data());
  }
  return written;
}

void write_field(const Field& field, std::span<const EnumValue* const> enums, CppText& out) {
  std::vector<std::string> items = {
      ".name = " + cpp_string(field.name),
      fmt::format(".kind = FieldKind::{}", kKindNames[static_cast<std::size_t>(field.kind)]),
      fmt::format(".offset = {}", field.offset), fmt::format(".size = {}", field.size)};
  if (field.count != 0) items.push_back(fmt::format(".count = {}", field.count));
  if (field.descendants != 0) items.push_back(fmt::format(".descendants = {}", field.descendants));
  if (!field.enum_values.empty()) {
    items.push_back(
        fmt::format(".enum_values = enum_{}", std::ranges::find(enums, field.enum_values.data()) - enums.begin()));
  }
  if (field.bit_flags) items.emplace_back(".bit_flags = true");
  if (field.lazy) items.emplace_back(".lazy = true");
  if (field.transient) items.emplace_back(".transient = true");
  if (!field.renamed_from.empty()) items.push_back(".renamed_from = " + cpp_string(field.renamed_from));
  out.list("      {", items, "},");
}

void write_fields_and_defaults(const ComponentLayout& layout, CppText& out) {
  const std::vector<const EnumValue*> enums = write_enum_values(layout.fields, out);
  out.line("  static constexpr Field fields[] = {{");
  for (const Field& field : layout.fields) write_field(field, enums, out);
  out.line("  }};");
  std::span<const std::uint8_t> defaults = layout.defaults;
  while (!defaults.empty() && defaults.back() == 0) defaults = defaults.first(defaults.size() - 1);
  std::vector<std::string> bytes;
  for (const std::uint8_t byte : defaults) bytes.push_back(std::to_string(byte));
  out.list(fmt::format("  static constexpr std::uint8_t defaults[{}] = {{", layout.size), bytes, "};");
}

}  // namespace

void write_enum(const EnumType& type, CppText& out) {
  out.enter(type.scope);
  out.doc("", type.doc);
  out.line("enum class {} : {} {{", cpp_short_name(type), cpp_type(type.kind));
  for (const Enumerator& enumerator : type.enumerators) {
    out.doc("  ", enumerator.doc);
    out.line("  {} = {},", cpp_name(enumerator.name), cpp_integer(enumerator.value, type.kind));
  }
  out.line("}};");
  if (type.bit_flags) write_flag_operators(type, out);
}

void write_struct(const Compound& compound, CppText& out) {
  const std::string name = cpp_short_name(compound);
  out.enter(compound.scope);
  out.doc("", compound.doc);
  out.line("struct {}{} {{", compound.has("force_align") ? fmt::format("alignas({}) ", compound.alignment) : "", name);
  for (const Member& member : compound.members) {
    out.doc("  ", member.doc);
    out.line("  {} {} = {};", cpp_member_type(member), cpp_name(member.name), cpp_default(member));
  }
  out.gap();
  out.line("  friend bool operator==(const {0}&, const {0}&) = default;\n}};", name);
  write_layout_checks(compound, out);
}

void write_component_traits(const Compound& compound, const ComponentLayout& layout, CppText& out) {
  out.enter("kiln");
  out.line("template <>\nstruct ComponentTraits<{}> {{", cpp_full_name(compound));
  if (!layout.fields.empty()) write_fields_and_defaults(layout, out);
  const auto set = [&](std::string_view name, const auto& value) { out.line("      .{} = {},", name, value); };
  out.line("  static constexpr ComponentLayout layout = {{");
  set("name", cpp_string(layout.name));
  set("id", fmt::format("{:#018x}", layout.id));
  set("fingerprint", fmt::format("{:#018x}", layout.fingerprint));
  set("size", layout.size);
  set("alignment", layout.alignment);
  if (layout.storage != Storage::PerEntity)
    set("storage", layout.storage == Storage::Shared ? "Storage::Shared" : "Storage::Buffer");
  if (layout.enableable) set("enableable", true);
  if (layout.cleanup) set("cleanup", true);
  if (layout.transient) set("transient", true);
  if (layout.soa) set("soa", true);
  if (!layout.fields.empty()) set("fields", "fields");
  if (!layout.fields.empty()) set("defaults", "defaults");
  if (!layout.renamed_from.empty()) set("renamed_from", cpp_string(layout.renamed_from));
  out.line("  }};\n}};");
}

}  // namespace kiln::baker
