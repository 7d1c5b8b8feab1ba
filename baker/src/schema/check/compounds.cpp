#include "schema/check/compounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "kiln/baker/spelling.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "schema/check/defaults.hpp"

namespace kiln::baker {
namespace {

// A table finds its fields by 16-bit offsets.
constexpr std::uint64_t kMaxTableSize = 65000;

std::uint64_t aligned(std::uint64_t offset, std::uint32_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

std::uint32_t alignment_of(FieldKind kind) {
  if (is_reference(kind)) return alignof(std::uint64_t);
  return is_floats(kind) ? alignof(float) : kiln::detail::size_of(kind);
}

// Zero if the attribute is absent or holds something else.
std::uint32_t whole_number(const Attribute* attribute) {
  if (attribute == nullptr) return 0;
  const std::string& text = *attribute->value;
  std::uint32_t number = 0;
  return std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size() ? number : 0;
}

bool holds_entity(const Member& member) {
  return member.kind == FieldKind::Entity || (member.compound != nullptr && member.compound->holds_entity);
}

class CompoundCompleter {
 public:
  CompoundCompleter(const NameIndex& blobs, SchemaText& text) : blobs_(blobs), text_(text) {}

  void complete_fixed(Compound& compound) {
    compound.alignment = std::max(1U, whole_number(compound.attribute("force_align")));
    std::uint64_t end = 0;
    for (Member& member : compound.members) {
      if (member.shape == BlobShape::String) make_text(member);
      if (!measure(member)) return;
      const std::uint64_t offset = aligned(end, member.alignment);
      end = offset + std::uint64_t{member.size} * member.elements();
      member.offset = static_cast<std::uint32_t>(offset);
      compound.alignment = std::max(compound.alignment, member.alignment);
      compound.depth = std::max(compound.depth, member.compound == nullptr ? 1 : member.compound->depth + 1);
      compound.field_count += 1 + (member.compound == nullptr ? 0 : member.compound->field_count);
    }
    if (!is_within_limits(compound, aligned(end, compound.alignment))) return;
    compound.size = static_cast<std::uint32_t>(aligned(end, compound.alignment));
    compound.defaults.resize(compound.size);
    for (Member& member : compound.members) {
      read_attributes(compound, member);
      std::ranges::copy(member.defaults, compound.defaults.begin() + member.offset);
      compound.holds_entity = compound.holds_entity || holds_entity(member);
      if (compound.has("shared")) refuse_entity(compound, member, "a shared component's value serves many entities");
    }
  }

  void complete_table(Compound& compound) {
    std::uint64_t size = 0;
    for (Member& member : compound.members) {
      if (member.shape == BlobShape::Value && !measure(member)) continue;
      const bool in_table = member.shape == BlobShape::Value && !member.vector;
      size += in_table ? member.size + member.alignment : 2 * sizeof(std::uint32_t);
      if (size > kMaxTableSize) {
        return text_.error(compound.place,
                           fmt::format("{}'s fields are past the limit of {} bytes; put large structs in vectors",
                                       compound.name, kMaxTableSize));
      }
      align_in_blob(compound, member);
      read_attributes(compound, member);
      refuse_entity(compound, member, "a blob is shared between sections");
    }
  }

 private:
  void make_text(Member& member) {
    const Attribute* capacity = member.attribute("capacity");
    member.shape = BlobShape::Value;
    member.kind = FieldKind::Text;
    member.size = whole_number(capacity);
    if (member.size >= 1 && member.size <= kMaxComponentSize) return;
    member.size = 0;
    if (capacity != nullptr) {
      text_.error(capacity->place, fmt::format("(capacity) must be a number of bytes from 1 to {}", kMaxComponentSize));
    }
  }

  // False if an error, which was reported, left it without a size.
  static bool measure(Member& member) {
    if (member.compound != nullptr) {
      member.size = member.compound->size;
      member.alignment = member.compound->alignment;
    } else if (member.kind != FieldKind::Text) {
      member.size = kiln::detail::size_of(member.kind);
      member.alignment = alignment_of(member.kind);
    }
    return member.size != 0;
  }

  bool is_within_limits(const Compound& compound, std::uint64_t size) {
    std::string problem;
    if (size > kMaxComponentSize) {
      problem = fmt::format("takes {} bytes, past the limit of {}; use a (buffer) component or a blob", size,
                            kMaxComponentSize);
    } else if (compound.depth > kMaxStructNesting) {
      problem = fmt::format("nests structs past the limit of {} levels, itself included", kMaxStructNesting);
    } else if (compound.field_count > kMaxFields) {
      problem = fmt::format("is past the limit of {} fields, those of its structs included", kMaxFields);
    }
    if (!problem.empty()) text_.error(compound.place, fmt::format("{} {}", compound.name, problem));
    return problem.empty();
  }

  void align_in_blob(const Compound& compound, Member& member) {
    if (member.alignment > kBlobAlignment) {
      return text_.error(member.place, fmt::format("{}.{} is aligned to {} bytes, but a blob allows at most {}",
                                                   compound.name, member.name, member.alignment, kBlobAlignment));
    }
    const Attribute* attribute = member.attribute("force_align");
    if (attribute == nullptr) return;
    const std::uint32_t wanted = whole_number(attribute);
    if (!std::has_single_bit(wanted) || wanted < member.alignment || wanted > kBlobAlignment) {
      return text_.error(attribute->place, fmt::format("(force_align) must be a power of two from {} to {}",
                                                       member.alignment, kBlobAlignment));
    }
    member.alignment = wanted;
  }

  void refuse_entity(const Compound& compound, const Member& member, std::string_view reason) {
    if (!holds_entity(member)) return;
    text_.error(member.place,
                fmt::format("{}.{} holds a kiln.Entity, but {}; use kiln.Link", compound.name, member.name, reason));
  }

  void read_attributes(const Compound& compound, Member& member) {
    read_default_and_bounds(compound, member, text_);
    const Attribute* asset = member.attribute("asset");
    if (asset == nullptr) return;
    const std::string& name = *asset->value;
    if (const std::optional<std::uint32_t> blob = blobs_.resolve(compound.scope, name)) {
      member.asset_type = blobs_.compounds()[*blob]->full_name;
    } else if (std::optional<std::string> reason = blobs_.explain(name)) {
      text_.error(asset->place, std::move(*reason));
    } else {
      text_.error(asset->place,
                  fmt::format("there is no blob {}{}", in_quotes(name), text_.suggest(name, blobs_.names())));
    }
  }

  const NameIndex& blobs_;
  SchemaText& text_;
};

}  // namespace

void complete_compounds(SchemaModel& model, const NameIndex& blobs, SchemaText& text) {
  CompoundCompleter completer(blobs, text);
  // A struct comes after the structs that it holds, but a table need not.
  for (Compound& compound : model.compounds) {
    if (compound.role == Role::Struct) completer.complete_fixed(compound);
  }
  for (Compound& compound : model.compounds) {
    if (compound.role == Role::Component) completer.complete_fixed(compound);
    if (compound.role == Role::BlobTable) completer.complete_table(compound);
  }
}

}  // namespace kiln::baker
