#include "schema/check/blobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

// kMaxStructNesting bounds every recursion here.

void add_part(std::vector<BlobPart>& parts, BlobPart::Kind kind, std::uint32_t offset, std::uint32_t size) {
  if (size == 0) return;
  if (!parts.empty() && parts.back().kind == kind && parts.back().offset + parts.back().size == offset) {
    parts.back().size += size;
  } else {
    parts.push_back({kind, offset, size});
  }
}

// For one of the member's values, at `offset`.
void add_parts(std::vector<BlobPart>& parts, const Member& member, std::uint32_t offset) {
  using enum BlobPart::Kind;
  if (member.kind == FieldKind::Boolean) add_part(parts, Boolean, offset, member.size);
  if (member.kind == FieldKind::Asset) add_part(parts, member.has("lazy") ? LazyAsset : Asset, offset, member.size);
  if (member.compound == nullptr) return;
  std::uint32_t end = 0;
  for (const Member& inner : member.compound->members) {
    add_part(parts, Padding, offset + end, inner.offset - end);
    end = inner.offset;
    for (std::uint32_t element = 0; element < inner.elements(); ++element, end += inner.size) {
      add_parts(parts, inner, offset + end);
    }
  }
  add_part(parts, Padding, offset + end, member.size - end);
}

void describe_table(Compound& compound) {
  for (Member& member : compound.members) {
    if (member.shape == BlobShape::Value) add_parts(member.parts, member, 0);
    compound.blob_fields.push_back(
        {.slot = member.slot,
         .shape = member.shape,
         .vector = member.vector,
         .size = member.size,
         .alignment = member.alignment,
         .parts = member.parts,
         .table = member.shape == BlobShape::Table ? &member.compound->blob_table : nullptr});
  }
  compound.blob_table = {compound.full_name, compound.blob_fields};
}

// Signatures use the oldest name, so that a declared rename keeps them.
std::string_view first_name(const Definition& definition, std::string_view present) {
  return definition.renamed_from.empty() ? present : split_names(definition.renamed_from).back();
}

class SignatureList {
 public:
  std::vector<FieldSignature> of(const Compound& root) {
    reach(root);
    while (!pending_.empty()) {
      const Compound& table = *pending_.back();
      pending_.pop_back();
      for (const Member& member : table.members) {
        add(fmt::format("{}#{}", first_name(table, table.full_name), member.slot), describe(member));
      }
    }
    std::ranges::sort(signatures_, {}, [](const FieldSignature& each) { return std::pair(each.key, each.type); });
    return std::move(signatures_);
  }

 private:
  void add(std::string_view key, std::string_view type) { signatures_.push_back({hash_name(key), hash_name(type)}); }

  void reach(const Compound& table) {
    if (seen_.insert(&table).second) pending_.push_back(&table);
  }

  // The name counts: a field put in before another of its type moves that one, and changes nothing else.
  std::string describe(const Member& member) {
    std::string text = fmt::format("{}:{}", first_name(member, member.name), member.vector ? "[]" : "");
    if (member.shape == BlobShape::String) return text + "string";
    if (member.shape == BlobShape::Table) {
      reach(*member.compound);
      return text.append(first_name(*member.compound, member.compound->full_name));
    }
    text += fmt::format("{},{},{},{},{}", type_name(member.kind), member.offset, member.size, member.alignment,
                        member.count);
    if (member.enum_type != nullptr) add_enum(*member.enum_type);
    if (member.compound == nullptr) return text;
    text += '{';
    for (const Member& inner : member.compound->members) text += describe(inner) + ';';
    return text + '}';
  }

  void add_enum(const EnumType& type) {
    if (!seen_.insert(&type).second) return;
    for (const EnumValue& value : type.values) add(fmt::format("{}={}", type.full_name, value.value), value.name);
  }

  std::set<const TypeDefinition*> seen_;
  std::vector<const Compound*> pending_;
  std::vector<FieldSignature> signatures_;
};

}  // namespace

std::vector<BlobSchema> describe_blobs(SchemaModel& model, const NameIndex& index) {
  for (Compound& compound : model.compounds) {
    if (compound.role != Role::BlobTable) continue;
    describe_table(compound);
    if (compound.has("blob")) compound.signatures = SignatureList().of(compound);
  }
  std::vector<BlobSchema> blobs;
  for (const Compound* compound : index.compounds()) {
    blobs.push_back({{compound->full_name, compound->signatures, &compound->blob_table}, compound});
  }
  return blobs;
}

}  // namespace kiln::baker
