#include "schema/read_blob.hpp"

#include <fmt/core.h>

#include <optional>
#include <vector>

#include "kiln/blob_writer.hpp"
#include "schema/model.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

class BlobReader {
 public:
  BlobReader(References& references, Diagnostics& diagnostics) : references_(references), diagnostics_(diagnostics) {}

  Bytes read(JsonValue value, const Compound& root) {
    Bytes bytes = writer_.finish(table(value, root, 1));
    if (bytes.empty()) diagnostics_.error(value.location(), "this blob is larger than the limit of 2 GiB");
    return bytes;
  }

 private:
  // Fields are written in the schema's order, whatever the file's. kMaxBlobNesting bounds the recursion.
  kiln::detail::BlobRef table(JsonValue object, const Compound& compound, std::uint32_t depth) {
    std::vector<std::optional<GivenField>> given(compound.members.size());
    if (depth > kMaxBlobNesting) {
      diagnostics_.error(object.location(), fmt::format("tables nest deeper than the limit of {}", kMaxBlobNesting));
    } else if (expect(object, JsonKind::Object, compound.name, diagnostics_)) {
      for_each_field(object, compound, diagnostics_, [&](const GivenField& field) { given[field.member] = field; });
    }

    std::vector<std::vector<std::byte>> values(given.size());
    std::vector<kiln::detail::BlobEntry> entries(given.size());
    for (std::size_t index = 0; index < given.size(); ++index) {
      const Member& member = compound.members[index];
      const std::optional<GivenField>& field = given[index];
      const bool is_absent = !field || field->value.kind() == JsonKind::Null;
      if (member.vector) {
        entries[index].ref = vector(field, compound, index, depth);
      } else if (member.shape == BlobShape::Table) {
        if (!is_absent) entries[index].ref = table(field->value, *member.compound, depth + 1);
      } else if (member.shape == BlobShape::String) {
        const std::string_view fallback(reinterpret_cast<const char*>(member.defaults.data()), member.defaults.size());
        entries[index].ref = field ? string(field->value, compound, member) : writer_.string(fallback);
      } else if (!member.optional || !is_absent) {
        values[index] = member.defaults;
        values[index].resize(member.size);
        if (field) read_field(*field, compound, values[index], references_, diagnostics_);
        entries[index].value = values[index];
      }
    }
    return writer_.table(compound.blob_table, entries);
  }

  kiln::detail::BlobRef vector(const std::optional<GivenField>& field, const Compound& owner, std::size_t index,
                               std::uint32_t depth) {
    const Member& member = owner.members[index];
    if (field) expect(field->value, JsonKind::Array, subject(owner, member), diagnostics_);
    const JsonRange<JsonValue> elements = field ? field->value.elements() : JsonRange<JsonValue>();
    if (member.shape == BlobShape::Value)
      return writer_.values(owner.blob_fields[index], values(elements, owner, member));

    std::vector<kiln::detail::BlobRef> refs;
    for (const JsonValue element : elements) {
      refs.push_back(member.shape == BlobShape::Table ? table(element, *member.compound, depth + 1)
                                                      : string(element, owner, member));
    }
    return writer_.list(refs);
  }

  std::vector<std::byte> values(JsonRange<JsonValue> elements, const Compound& owner, const Member& member) {
    std::vector<std::byte> bytes;
    if (elements.size() > kMaxBlobSize / member.size) {
      diagnostics_.error((*elements.begin()).location(), "this list is larger than the limit of 2 GiB");
      return bytes;
    }
    for (const JsonValue element : elements) {
      const std::size_t start = bytes.size();
      if (member.compound != nullptr)
        bytes.insert(bytes.end(), member.compound->defaults.begin(), member.compound->defaults.end());
      bytes.resize(start + member.size);
      read_member(element, owner, member, std::span(bytes).subspan(start), references_, diagnostics_);
    }
    return bytes;
  }

  kiln::detail::BlobRef string(JsonValue value, const Compound& owner, const Member& member) {
    if (value.kind() != JsonKind::String) expect(value, JsonKind::String, subject(owner, member), diagnostics_);
    return writer_.string(value.text());
  }

  static std::string subject(const Compound& owner, const Member& member) { return owner.name + "." + member.name; }

  References& references_;
  Diagnostics& diagnostics_;
  kiln::detail::BlobWriter writer_;
};

}  // namespace

Bytes read_blob(JsonValue value, const BlobSchema& type, References& references, Diagnostics& diagnostics) {
  return BlobReader(references, diagnostics).read(value, *type.compound);
}

}  // namespace kiln::baker
