#include "schema/check/records.hpp"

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
  return member.kind == FieldKind::Entity || (member.record != nullptr && member.record->holds_entity);
}

class RecordCompleter {
 public:
  RecordCompleter(const NameIndex& blobs, SchemaText& text) : blobs_(blobs), text_(text) {}

  void complete_fixed(Record& record) {
    record.alignment = std::max(1U, whole_number(record.attribute("force_align")));
    std::uint64_t end = 0;
    for (Member& member : record.members) {
      if (member.shape == BlobShape::String) make_text(member);
      if (!measure(member)) return;
      const std::uint64_t offset = aligned(end, member.alignment);
      end = offset + std::uint64_t{member.size} * member.elements();
      member.offset = static_cast<std::uint32_t>(offset);
      record.alignment = std::max(record.alignment, member.alignment);
      record.depth = std::max(record.depth, member.record == nullptr ? 1 : member.record->depth + 1);
      record.field_count += 1 + (member.record == nullptr ? 0 : member.record->field_count);
    }
    if (!is_within_limits(record, aligned(end, record.alignment))) return;
    record.size = static_cast<std::uint32_t>(aligned(end, record.alignment));
    record.defaults.resize(record.size);
    for (Member& member : record.members) {
      read_attributes(record, member);
      std::ranges::copy(member.defaults, record.defaults.begin() + member.offset);
      record.holds_entity = record.holds_entity || holds_entity(member);
      if (record.has("shared")) refuse_entity(record, member, "a shared component's value serves many entities");
    }
  }

  void complete_table(Record& record) {
    std::uint64_t size = 0;
    for (Member& member : record.members) {
      if (member.shape == BlobShape::Value && !measure(member)) continue;
      const bool in_table = member.shape == BlobShape::Value && !member.vector;
      size += in_table ? member.size + member.alignment : 2 * sizeof(std::uint32_t);
      if (size > kMaxTableSize) {
        return text_.error(record.place,
                           fmt::format("{}'s fields are past the limit of {} bytes; put large structs in vectors",
                                       record.name, kMaxTableSize));
      }
      align_in_blob(record, member);
      read_attributes(record, member);
      refuse_entity(record, member, "a blob is shared between sections");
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
    if (member.record != nullptr) {
      member.size = member.record->size;
      member.alignment = member.record->alignment;
    } else if (member.kind != FieldKind::Text) {
      member.size = kiln::detail::size_of(member.kind);
      member.alignment = alignment_of(member.kind);
    }
    return member.size != 0;
  }

  bool is_within_limits(const Record& record, std::uint64_t size) {
    std::string problem;
    if (size > kMaxComponentSize) {
      problem = fmt::format("takes {} bytes, past the limit of {}; use a (buffer) component or a blob", size,
                            kMaxComponentSize);
    } else if (record.depth > kMaxStructNesting) {
      problem = fmt::format("nests structs past the limit of {} levels, itself included", kMaxStructNesting);
    } else if (record.field_count > kMaxFields) {
      problem = fmt::format("is past the limit of {} fields, those of its structs included", kMaxFields);
    }
    if (!problem.empty()) text_.error(record.place, fmt::format("{} {}", record.name, problem));
    return problem.empty();
  }

  void align_in_blob(const Record& record, Member& member) {
    if (member.alignment > kBlobAlignment) {
      return text_.error(member.place, fmt::format("{}.{} is aligned to {} bytes, but a blob allows at most {}",
                                                   record.name, member.name, member.alignment, kBlobAlignment));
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

  void refuse_entity(const Record& record, const Member& member, std::string_view reason) {
    if (!holds_entity(member)) return;
    text_.error(member.place,
                fmt::format("{}.{} holds a kiln.Entity, but {}; use kiln.Link", record.name, member.name, reason));
  }

  void read_attributes(const Record& record, Member& member) {
    read_default_and_bounds(record, member, text_);
    const Attribute* asset = member.attribute("asset");
    if (asset == nullptr) return;
    const std::string& name = *asset->value;
    if (const std::optional<std::uint32_t> blob = blobs_.resolve(record.scope, name)) {
      member.asset_type = blobs_.records()[*blob]->full_name;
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

void complete_records(SchemaModel& model, const NameIndex& blobs, SchemaText& text) {
  RecordCompleter completer(blobs, text);
  // A struct comes after the structs that it holds, but a table need not.
  for (Record& record : model.records) {
    if (record.role == Role::Struct) completer.complete_fixed(record);
  }
  for (Record& record : model.records) {
    if (record.role == Role::Component) completer.complete_fixed(record);
    if (record.role == Role::BlobTable) completer.complete_table(record);
  }
}

}  // namespace kiln::baker
