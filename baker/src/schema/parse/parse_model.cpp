#include "schema/parse/parse_model.hpp"

#include <flatbuffers/idl.h>

#include <map>
#include <utility>

#include "schema/parse/outline.hpp"
#include "schema/parse/parser_error.hpp"
#include "schema/parse/pitfalls.hpp"

namespace kiln::baker {
namespace {

namespace fb = flatbuffers;

// The parser stops at its first error, so each further one costs a run.
constexpr int kMaxParserRuns = 32;

class Parser : public fb::Parser {
 public:
  Parser() { opts.no_warnings = true; }

  // Given a file name, the parser would look for it on the disk.
  bool parse(const std::string& text) { return Parse(text.c_str()); }
  const char* cursor() const { return cursor_; }
};

FieldKind scalar_kind(fb::BaseType type) {
  static_assert(fb::BASE_TYPE_DOUBLE - fb::BASE_TYPE_BOOL == static_cast<int>(FieldKind::Double), "the same order");
  return type < fb::BASE_TYPE_BOOL ? FieldKind::UInt8 : static_cast<FieldKind>(type - fb::BASE_TYPE_BOOL);
}

// Struct for any but the kiln.* field types.
FieldKind struct_kind(std::string_view full_name) {
  for (auto kind = FieldKind::Vec2; kind <= FieldKind::Name;
       kind = static_cast<FieldKind>(static_cast<int>(kind) + 1)) {
    if (type_name(kind) == full_name) return kind;
  }
  return FieldKind::Struct;
}

// The parser keeps an integer as it was typed, which may be in hexadecimal.
std::string decimal(const std::string& constant, FieldKind kind) {
  if (kind == FieldKind::UInt64) return std::to_string(fb::StringToUInt(constant.c_str(), 0));
  return std::to_string(fb::StringToInt(constant.c_str(), 0));
}

class ModelCopier {
 public:
  ModelCopier(const Outline& outline, const SchemaText& text, SchemaModel& model)
      : outline_(outline), text_(text), model_(model) {}

  void copy(const Parser& parser) {
    for (const fb::EnumDef* from : parser.enums_.vec) {
      if (!from->is_union) copy_enum(*from);
    }
    // A table may name one that comes later.
    for (const fb::StructDef* from : parser.structs_.vec) {
      Compound& compound = *(compounds_[from] = &model_.compounds.emplace_back());
      compound.damaged = copy_type(*from, compound).damaged;
      if (from->fixed)
        compound.role = struct_kind(compound.full_name) == FieldKind::Struct ? Role::Struct : Role::FieldType;
    }
    for (const fb::StructDef* from : parser.structs_.vec) copy_members(*from, *compounds_.at(from));
  }

 private:
  static void copy_definition(const fb::Definition& from, std::uint32_t place, Tokens attributes, Definition& to) {
    to.name = from.name;
    to.doc = from.doc_comment;
    to.place = place;
    for (const Tokens tokens : split_attributes(attributes)) {
      std::string name(tokens[0].text);
      if (tokens[0].kind == TokenKind::String) name = name.substr(1, name.size() - 2);
      const fb::Value* value = from.attributes.Lookup(name);
      if (value == nullptr) continue;
      to.attributes.push_back(
          {name, tokens.size() > 1 ? std::optional(value->constant) : std::nullopt, tokens[0].place});
    }
  }

  const DeclarationOutline& declaration_of(const fb::Definition& from) const {
    static const DeclarationOutline kNone;
    const DeclarationOutline* found = outline_.resolve("", from.defined_namespace->GetFullyQualifiedName(from.name));
    return found == nullptr ? kNone : *found;
  }

  const DeclarationOutline& copy_type(const fb::Definition& from, TypeDefinition& to) const {
    const DeclarationOutline& declaration = declaration_of(from);
    copy_definition(from, declaration.name.place, declaration.attributes, to);
    to.full_name = from.defined_namespace->GetFullyQualifiedName(from.name);
    to.scope = scope_of(to.full_name);
    to.file = text_.file_at(to.place);
    return declaration;
  }

  void copy_enum(const fb::EnumDef& from) {
    EnumType& type = model_.enums.emplace_back();
    enums_[&from] = &type;
    copy_type(from, type);
    type.kind = scalar_kind(from.underlying_type.base_type);
    type.bit_flags = type.has("bit_flags");
    for (const fb::EnumVal* value : from.Vals()) {
      type.enumerators.push_back({{.name = value->name, .doc = value->doc_comment}, value->GetAsInt64()});
    }
    for (const Enumerator& enumerator : type.enumerators) {
      type.values.push_back({enumerator.name, enumerator.value});
      type.names.push_back(enumerator.name);
    }
  }

  void copy_members(const fb::StructDef& from, Compound& compound) {
    std::map<std::string_view, const FieldOutline*> outlines;
    for (const FieldOutline& field : declaration_of(from).fields) {
      if (text_.joined()[field.all[0].place] != ' ') outlines[field.all[0].text] = &field;
    }
    for (std::size_t slot = 0; slot < from.fields.vec.size(); ++slot) {
      const fb::FieldDef& field = *from.fields.vec[slot];
      // The parser makes up a field for the type of each union.
      const auto outline = outlines.find(field.name);
      if (field.deprecated || outline == outlines.end()) continue;
      Member& member = compound.members.emplace_back();
      copy_definition(field, outline->second->all[0].place, outline->second->attributes, member);
      member.slot = static_cast<std::uint16_t>(slot);
      copy_member_type(field.value.type, member);
      copy_constant(field, outline->second->constant, member);
    }
  }

  void copy_member_type(const fb::Type& whole, Member& member) const {
    member.vector = fb::IsVector(whole);
    member.count = fb::IsArray(whole) ? whole.fixed_length : 0;
    const fb::Type type = fb::IsSeries(whole) ? whole.VectorType() : whole;
    if (fb::IsUnion(type)) {
      member.is_union = true;
    } else if (fb::IsString(type)) {
      member.shape = BlobShape::String;
    } else if (fb::IsScalar(type.base_type)) {
      member.kind = scalar_kind(type.base_type);
      if (type.enum_def != nullptr) member.enum_type = enums_.at(type.enum_def);
    } else if (const Compound* compound = compounds_.at(type.struct_def); compound->role == Role::FieldType) {
      member.kind = struct_kind(compound->full_name);
    } else {
      member.compound = compound;
      if (!type.struct_def->fixed) member.shape = BlobShape::Table;
    }
  }

  static void copy_constant(const fb::FieldDef& field, Tokens typed, Member& member) {
    member.optional = field.IsScalarOptional();
    if (typed.empty() || typed[0].text == "null" || member.optional || member.vector) return;
    const bool is_integer = fb::IsInteger(field.value.type.base_type);
    member.constant = is_integer ? decimal(field.value.constant, member.kind) : field.value.constant;
  }

  const Outline& outline_;
  const SchemaText& text_;
  SchemaModel& model_;
  std::map<const fb::EnumDef*, const EnumType*> enums_;
  std::map<const fb::StructDef*, Compound*> compounds_;
};

}  // namespace

bool parse_model(SchemaText& text, const Limits& limits, SchemaModel& model) {
  std::optional<Outline> outline = outline_of(text, limits);
  if (!outline) return false;
  const Parser fresh;
  std::vector<std::string_view> known_attributes;
  known_attributes.reserve(fresh.known_attributes_.size());
  for (const auto& [name, built_in] : fresh.known_attributes_) known_attributes.push_back(name);
  report_pitfalls(*outline, known_attributes, text);

  for (int run = 0; run < kMaxParserRuns; ++run) {
    Parser parser;
    if (parser.parse(text.joined())) {
      ModelCopier(*outline, text, model).copy(parser);
      return true;
    }
    const auto cursor = static_cast<std::uint32_t>(parser.cursor() - text.joined().data());
    if (!report_parser_error(parser.error_, cursor, *outline, text)) break;
  }
  return false;
}

}  // namespace kiln::baker
