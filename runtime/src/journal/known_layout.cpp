#include "journal/known_layout.hpp"

#include "base/byte_stream.hpp"
#include "base/text.hpp"
#include "ecs/component_type.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "load/baked_layout.hpp"

namespace kiln::detail {
namespace {

void write_field(const Field& field, ByteWriter& out) {
  out.text(field.name);
  out.text(field.renamed_from);
  out.value(field.kind);
  for (const std::uint32_t number : {field.offset, field.size, field.count, field.descendants}) out.count(number);
  for (const bool flag : {field.bit_flags, field.lazy, field.transient}) out.count(flag ? 1 : 0);
  out.count(field.enum_values.size());
  for (const EnumValue& value : field.enum_values) {
    out.text(value.name);
    out.count(static_cast<std::uint64_t>(value.value));
  }
}

Field read_field(ByteReader& in, std::vector<EnumValue>& values) {
  Field field{.name = in.text(), .renamed_from = in.text()};
  field.kind = in.value<FieldKind>();
  for (std::uint32_t* number : {&field.offset, &field.size, &field.count, &field.descendants})
    *number = in.below(UINT32_MAX);
  for (bool* flag : {&field.bit_flags, &field.lazy, &field.transient}) *flag = in.below(2) != 0;
  for (std::uint32_t left = in.length(); left != 0; --left)
    values.push_back({in.text(), static_cast<std::int64_t>(in.count())});
  field.enum_values = values;
  return field;
}

}  // namespace

std::string KnownLayout::encode(const ComponentLayout& layout) {
  ByteWriter out;
  out.text(layout.name);
  out.text(layout.renamed_from);
  out.count(layout.id != hash_name(layout.name) ? layout.id : 0);
  out.count(layout.size);
  out.count(layout.alignment);
  out.value(layout.storage);
  for (const bool flag : {layout.enableable, layout.cleanup, layout.transient, layout.soa}) out.count(flag ? 1 : 0);
  out.raw(std::as_bytes(layout.defaults));
  out.bytes.append(layout.size - layout.defaults.size(), '\0');
  out.count(layout.fields.size());
  for (const Field& field : layout.fields) write_field(field, out);
  return std::move(out.bytes);
}

std::shared_ptr<const KnownLayout> KnownLayout::decode(std::string_view bytes) {
  const auto known = std::make_shared<KnownLayout>();
  ByteReader in(known->bytes_ = bytes);
  ComponentLayout& layout = known->layout_ = {.name = in.text(), .renamed_from = in.text()};
  const std::uint64_t plain_id = in.count();
  layout.size = in.below(kMaxComponentSize + 1);
  layout.alignment = in.below(kMaxComponentAlignment + 1);
  layout.storage = in.value<Storage>();
  for (bool* flag : {&layout.enableable, &layout.cleanup, &layout.transient, &layout.soa}) *flag = in.below(2) != 0;
  const std::string_view defaults = in.raw(layout.size);
  layout.defaults = {reinterpret_cast<const std::uint8_t*>(defaults.data()), defaults.size()};
  for (std::uint32_t left = in.length(); left != 0 && in.is_sound(); --left)
    known->fields_.push_back(read_field(in, known->enums_.emplace_back()));
  layout.fields = known->fields_;
  if (!in.is_done() || !is_sound(layout) || (plain_id != 0 && !layout.fields.empty())) return nullptr;

  layout.id = plain_id != 0 ? plain_id : hash_name(layout.name);
  layout.fingerprint = plain_id != 0 ? plain_id : fingerprint_of(layout);
  known->add_leaves(fields_of(layout), {});
  if (layout.fields.empty() && layout.size != 0) known->leaves_.push_back({.size = layout.size});
  return known;
}

void KnownLayout::add_leaves(FieldRange fields, const Leaf& outer) {
  for (const Field& field : fields) {
    for (std::uint32_t element = 0; element < field.elements(); ++element) {
      const Leaf leaf{outer.offset + field.offset + element * field.size, field.size, field.kind,
                      outer.transient || field.transient, field.lazy};
      if (field.kind == FieldKind::Struct) {
        add_leaves(fields_of(field), leaf);
      } else {
        leaves_.push_back(leaf);
      }
    }
  }
}

std::string KnownLayout::name_of(const Leaf& leaf) const {
  std::string name;
  std::uint32_t offset = leaf.offset;
  for (FieldRange fields = fields_of(layout_); fields.begin() != fields.end();) {
    auto field = fields.begin();
    while (offset - (*field).offset >= (*field).size * (*field).elements()) ++field;
    name += concat({name.empty() ? "" : ".", (*field).name});
    offset = (offset - (*field).offset) % (*field).size;
    fields = fields_of(*field);
  }
  return name;
}

bool succeeds(const ComponentLayout& now, const ComponentLayout& then) {
  bool is_same = now.id == then.id;
  each_former_id(now, [&](std::uint64_t id) { is_same |= id == then.id; });
  return is_same;
}

}  // namespace kiln::detail
