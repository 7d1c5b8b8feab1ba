// What the .fbs files declare, as plain data. parse/ fills in what the text says, and check/ what follows from it.
// A "place" is an offset into the text of all the files, joined: see SchemaText.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/blob_layout.hpp"
#include "kiln/layout.hpp"

namespace kiln::baker {

using kiln::detail::BlobField, kiln::detail::BlobPart, kiln::detail::BlobShape, kiln::detail::BlobTable;
using kiln::detail::FieldSignature;

inline constexpr std::size_t kMaxFields = 1024;  // of one table or struct, and of a component with its structs' fields
inline constexpr std::size_t kMaxEnumValues = 4096;

struct SchemaFile {
  std::string path;
  bool builtin = false;
  std::vector<std::uint32_t> includes;  // indices of files
};

struct Attribute {
  std::string name;
  std::optional<std::string> value;
  std::uint32_t place = 0;
};

struct Definition {
  std::string name;
  std::vector<std::string> doc;
  std::vector<Attribute> attributes;
  std::uint32_t place = 0;
  std::string renamed_from;  // former names, the newest first, separated by commas alone; a type's have namespaces

  const Attribute* attribute(std::string_view wanted) const;
  bool has(std::string_view wanted) const { return attribute(wanted) != nullptr; }
};

struct TypeDefinition : Definition {
  std::string scope;      // its namespace, with dots
  std::string full_name;  // "game.Health"
  std::uint32_t file = 0;
};

struct Enumerator : Definition {
  std::int64_t value = 0;  // for bit flags, the mask
};

struct EnumType : TypeDefinition {
  FieldKind kind = FieldKind::UInt8;
  bool bit_flags = false;
  std::vector<Enumerator> enumerators;  // ascending
  std::vector<EnumValue> values;        // the same, as layouts hold them
  std::vector<std::string_view> names;  // the same, for spelling
};

// A (min) or a (max).
struct Bound {
  std::array<std::byte, 8> value = {};  // in the field's own type of number
  std::string text;
};

struct Compound;

// A field of a table or struct. Deprecated ones are left out.
struct Member : Definition {
  BlobShape shape = BlobShape::Value;  // a string with a capacity is a value
  FieldKind kind = FieldKind::Struct;  // of a value
  const EnumType* enum_type = nullptr;
  const Compound* compound = nullptr;  // a table, or a struct other than the kiln.* field types
  bool is_union = false;
  bool vector = false;
  bool optional = false;                // a scalar whose default is null
  std::uint32_t count = 0;              // elements of a fixed array; zero if it is not an array
  std::uint16_t slot = 0;               // its position in a blob's table
  std::optional<std::string> constant;  // what follows "="; for an enum, its number

  std::uint32_t offset = 0;  // within a struct or component
  std::uint32_t size = 0;    // of one value
  std::uint32_t alignment = 1;
  std::vector<std::byte> defaults;  // every element of a value; the text of a string; nothing for a vector
  std::optional<Bound> min;
  std::optional<Bound> max;
  std::string asset_type;       // the full name in (asset), or empty
  std::vector<BlobPart> parts;  // in a blob's table

  std::uint32_t elements() const { return count == 0 ? 1 : count; }
};

enum class Role {
  Unused,     // a table that is no component, and that no blob reaches
  FieldType,  // kiln.Vec3 and its like, which are written by hand
  Struct,
  Component,
  BlobTable,  // a blob's root, or a table that one reaches
};

// A name under which JSON may give a field.
struct Key {
  std::uint32_t member = 0;
  bool euler = false;  // gives a rotation in degrees
};

// A table or a struct.
struct Compound : TypeDefinition {
  Role role = Role::Unused;
  std::vector<Member> members;  // as declared; by slot in a blob's table
  bool damaged = false;         // an error was reported, so what follows from it should not be

  std::uint32_t size = 0;  // of a struct or component, like the next four
  std::uint32_t alignment = 1;
  std::uint32_t depth = 1;        // how deeply structs nest, itself included
  std::uint32_t field_count = 0;  // with those of its structs
  std::vector<std::byte> defaults;
  bool holds_entity = false;
  std::vector<Key> keys;
  std::vector<std::string_view> key_names;  // of `keys`: the members' own names first, former names last
  std::size_t present_keys = 0;             // how many are not former names

  std::vector<Field> fields;           // of a component, for its layout
  std::vector<BlobField> blob_fields;  // of a blob's table: one for each member
  BlobTable blob_table;
  std::vector<FieldSignature> signatures;  // of a blob's root
};

// Its parts point at each other, so it is built in place and never copied.
struct SchemaModel {
  std::vector<SchemaFile> files;   // the built-in ones first
  std::deque<EnumType> enums;      // as declared
  std::deque<Compound> compounds;  // as declared
};

// "kiln.Vec3", "ubyte": as a schema spells it.
std::string_view type_name(FieldKind kind);

// `name` in the namespace `scope`, which may be empty.
std::string qualified(std::string_view scope, std::string_view name);

// "a.b.C" gives "a.b" and "C".
std::string_view scope_of(std::string_view full_name);
std::string_view short_name(std::string_view full_name);

// "a, b" gives "a" and "b". An empty list gives nothing.
std::vector<std::string_view> split_names(std::string_view list);

constexpr bool is_scalar(FieldKind kind) {
  return kind <= FieldKind::Double;
}

// Vec2, Vec3, Vec4 and Quat.
constexpr bool is_floats(FieldKind kind) {
  return kind >= FieldKind::Vec2 && kind <= FieldKind::Quat;
}

// Entity, Link, Asset and Name.
constexpr bool is_reference(FieldKind kind) {
  return kind >= FieldKind::Entity && kind <= FieldKind::Name;
}

}  // namespace kiln::baker
