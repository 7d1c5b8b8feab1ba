#include "schema/generate/cpp_blobs.hpp"

#include <vector>

#include "schema/generate/cpp_spelling.hpp"

namespace kiln::baker {
namespace {

std::string string_default(const Member& member) {
  return cpp_string({reinterpret_cast<const char*>(member.defaults.data()), member.defaults.size()});
}

struct Accessor {
  std::string type;
  std::string value;
};

Accessor accessor_of(const Member& member) {
  const std::string element = member.shape == BlobShape::String ? "std::string_view" : cpp_element_type(member);
  const auto call = [&](std::string_view function) {
    return fmt::format("table_view_.{}<{}>({})", function, element, member.slot);
  };
  if (member.vector && member.shape == BlobShape::Value)
    return {fmt::format("std::span<const {}>", element), call("values")};
  if (member.vector) return {fmt::format("kiln::BlobList<{}>", element), call("list")};
  if (member.optional) return {fmt::format("std::optional<{}>", element), call("optional")};
  if (member.shape == BlobShape::Table)
    return {element, fmt::format("{}(table_view_.table({}))", element, member.slot)};
  if (member.shape == BlobShape::String) {
    return {element, fmt::format("table_view_.string({}{})", member.slot,
                                 member.defaults.empty() ? "" : ", " + string_default(member))};
  }
  return {element, fmt::format("table_view_.value<{}>({}, {})", element, member.slot, cpp_default(member))};
}

// These are defined after all the classes, since their types may come later.
bool is_deferred(const Member& member) {
  return member.shape == BlobShape::Table;
}

void write_view(const Compound& table, CppText& out) {
  const std::string name = cpp_short_name(table);
  out.enter(table.scope);
  out.doc("", table.doc);
  out.line("class {} {{\n public:\n  struct Draft;\n  static const kiln::detail::BlobTable kTable;\n", name);
  out.line("  {0}() = default;\n  explicit {0}(kiln::detail::TableView view) : table_view_(view) {{}}", name);
  if (table.has("blob")) {
    out.line("  static {0} root(const std::byte* verified) {{ return {0}(kiln::detail::TableView::root(verified)); }}",
             name);
  }
  out.line("  static kiln::detail::BlobRef write(kiln::detail::BlobWriter& writer, const Draft& draft);");
  out.line("  explicit operator bool() const {{ return static_cast<bool>(table_view_); }}");
  out.gap();
  for (const Member& member : table.members) {
    const Accessor accessor = accessor_of(member);
    out.doc("  ", member.doc);
    out.line("  {} {}() const{}", accessor.type, cpp_accessor_name(member),
             is_deferred(member) ? ";" : fmt::format(" {{ return {}; }}", accessor.value));
  }
  out.gap();
  out.line(" private:\n  struct Encoding;\n  kiln::detail::TableView table_view_;\n}};");
}

std::string draft_member(const Member& member) {
  const std::string name = cpp_accessor_name(member);
  std::string type = member.shape == BlobShape::String ? "std::string" : cpp_element_type(member);
  if (member.shape == BlobShape::Table) type += "::Draft";
  if (member.vector) return fmt::format("std::vector<{}> {}", type, name);
  if (member.optional) return fmt::format("std::optional<{}> {}", type, name);
  if (member.shape == BlobShape::Table) return fmt::format("kiln::Nested<{}> {}", type, name);
  if (member.defaults.empty()) return fmt::format("{} {}", type, name);
  return fmt::format("{} {} = {}", type, name,
                     member.shape == BlobShape::String ? string_default(member) : cpp_default(member));
}

void write_draft(const Compound& table, CppText& out) {
  out.enter(table.scope);
  out.line("struct {}::Draft {{\n  using View = {};", cpp_short_name(table), cpp_full_name(table));
  for (const Member& member : table.members) out.line("  {};", draft_member(member));
  out.line("}};");
}

void write_parts(const BlobField& field, CppText& out) {
  constexpr std::string_view kKindNames[] = {"Padding", "Boolean", "Asset", "LazyAsset"};
  if (field.parts.empty()) return;
  std::vector<std::string> items;
  for (const BlobPart& part : field.parts) {
    items.push_back(fmt::format("{{kiln::detail::BlobPart::Kind::{}, {}, {}}}",
                                kKindNames[static_cast<std::size_t>(part.kind)], part.offset, part.size));
  }
  out.list(fmt::format("  static constexpr kiln::detail::BlobPart parts_{}[] = {{", field.slot), items, "};");
}

void write_field(const Member& member, CppText& out) {
  std::vector<std::string> items = {fmt::format(".slot = {}", member.slot)};
  if (member.shape == BlobShape::String) items.emplace_back(".shape = kiln::detail::BlobShape::String");
  if (member.shape == BlobShape::Table) items.emplace_back(".shape = kiln::detail::BlobShape::Table");
  if (member.vector) items.emplace_back(".vector = true");
  if (member.shape == BlobShape::Value)
    items.push_back(fmt::format(".size = {}, .alignment = {}", member.size, member.alignment));
  if (!member.parts.empty()) items.push_back(fmt::format(".parts = parts_{}", member.slot));
  if (member.shape == BlobShape::Table)
    items.push_back(fmt::format(".table = &{}::kTable", cpp_full_name(*member.compound)));
  out.list("      {", items, "},");
}

void write_encoding(const Compound& table, CppText& out) {
  const std::string name = cpp_short_name(table);
  out.enter(table.scope);
  if (!table.members.empty()) {
    out.line("struct {}::Encoding {{", name);
    for (const BlobField& field : table.blob_fields) write_parts(field, out);
    out.line("  static constexpr kiln::detail::BlobField fields[] = {{");
    for (const Member& member : table.members) write_field(member, out);
    out.line("  }};\n}};");
  }
  out.line("inline constexpr kiln::detail::BlobTable {}::kTable = {{{}, {}}};", name, cpp_string(table.full_name),
           table.members.empty() ? "{}" : "Encoding::fields");
}

void write_functions(const Compound& table, CppText& out) {
  const std::string name = cpp_short_name(table);
  std::vector<std::string> arguments = {"writer", "kTable"};
  out.gap();
  for (const Member& member : table.members) {
    arguments.push_back("draft." + cpp_accessor_name(member));
    if (!is_deferred(member)) continue;
    const Accessor accessor = accessor_of(member);
    out.line("inline {} {}::{}() const {{\n  return {};\n}}\n", accessor.type, name, cpp_accessor_name(member),
             accessor.value);
  }
  out.line("inline kiln::detail::BlobRef {}::write(kiln::detail::BlobWriter& writer, const Draft&{}) {{", name,
           table.members.empty() ? "" : " draft");
  out.list("  return kiln::detail::write_table(", arguments, ");");
  out.line("}}");
}

}  // namespace

void write_blob_tables(std::span<const Compound* const> tables, CppText& out) {
  const Compound* previous = nullptr;
  for (const Compound* table : tables) {
    if (previous == nullptr || previous->scope != table->scope) out.enter(table->scope);
    out.line("class {};", cpp_short_name(*table));
    previous = table;
  }
  for (const Compound* table : tables) write_view(*table, out);
  for (const Compound* table : tables) write_draft(*table, out);
  for (const Compound* table : tables) {
    write_encoding(*table, out);
    write_functions(*table, out);
  }
}

void write_blob_traits(const Compound& root, CppText& out) {
  const std::string name = cpp_full_name(root);
  out.enter("kiln");
  out.line("template <>\nstruct BlobTraits<{}> {{", name);
  std::vector<std::string> items;
  items.reserve(root.signatures.size());
  for (const FieldSignature& each : root.signatures)
    items.push_back(fmt::format("{{{:#018x}, {:#018x}}}", each.key, each.type));
  if (!items.empty()) out.list("  static constexpr detail::FieldSignature signatures[] = {", items, "};");
  out.line("  static constexpr BlobLayout layout = {{{}, {}, &{}::kTable}};\n}};", cpp_string(root.full_name),
           items.empty() ? "{}" : "signatures", name);
}

}  // namespace kiln::baker
