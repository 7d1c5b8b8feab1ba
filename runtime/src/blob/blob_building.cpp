#include "kiln/detail/blob_building.hpp"

#include <flatbuffers/flatbuffer_builder.h>

#include <cassert>
#include <cstring>

namespace kiln::detail {
namespace {

// More than any one table takes, with its vtable and alignment.
constexpr std::size_t kHeadroom = std::size_t{1} << 17;

// A struct's padding holds whatever was in the caller's memory, so it is cleared in the copy.
void push_values(flatbuffers::FlatBufferBuilder& builder, const BlobField& field, std::span<const std::byte> values) {
  if (values.empty()) return;
  builder.PushBytes(reinterpret_cast<const std::uint8_t*>(values.data()), values.size());
  std::uint8_t* copy = builder.GetCurrentBufferPointer();
  for (const BlobPart& part : field.parts) {
    if (part.kind != BlobPart::Kind::Padding) continue;
    for (std::size_t at = part.offset; at < values.size(); at += field.size) std::memset(copy + at, 0, part.size);
  }
}

}  // namespace

struct BlobWriter::State {
  flatbuffers::FlatBufferBuilder builder;
  bool too_large = false;

  // The builder would assert, so once something does not fit, nothing more is written.
  bool has_room(std::size_t size) {
    too_large = too_large || size > kMaxBlobSize || builder.GetSize() + size + kHeadroom > kMaxBlobSize;
    return !too_large;
  }
};

BlobWriter::BlobWriter() : state_(std::make_unique<State>()) {}
BlobWriter::~BlobWriter() = default;

BlobRef BlobWriter::string(std::string_view text) {
  if (!state_->has_room(text.size())) return {};
  return {state_->builder.CreateString(text.data(), text.size()).o};
}

BlobRef BlobWriter::values(const BlobField& field, std::span<const std::byte> elements) {
  assert(elements.size() % field.size == 0);
  if (!state_->has_room(elements.size())) return {};
  flatbuffers::FlatBufferBuilder& builder = state_->builder;
  builder.PreAlign(elements.size(), field.alignment);
  builder.StartVector(elements.size(), 1);
  push_values(builder, field, elements);
  return {builder.EndVector(elements.size() / field.size)};
}

BlobRef BlobWriter::list(std::span<const BlobRef> elements) {
  if (!state_->has_room(elements.size_bytes())) return {};
  flatbuffers::FlatBufferBuilder& builder = state_->builder;
  builder.StartVector(elements.size(), sizeof(flatbuffers::uoffset_t));
  // The builder works from the end backwards.
  for (std::size_t index = elements.size(); index-- > 0;) {
    builder.PushElement(flatbuffers::Offset<void>(elements[index].offset));
  }
  return {builder.EndVector(elements.size())};
}

BlobRef BlobWriter::table(const BlobTable& type, std::span<const BlobEntry> entries) {
  assert(entries.size() == type.fields.size());
  if (!state_->has_room(0)) return {};
  flatbuffers::FlatBufferBuilder& builder = state_->builder;
  const flatbuffers::uoffset_t start = builder.StartTable();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const BlobField& field = type.fields[index];
    const BlobEntry& entry = entries[index];
    const auto position = static_cast<flatbuffers::voffset_t>((field.slot + 2) * sizeof(flatbuffers::voffset_t));
    if (entry.value.empty()) {
      builder.AddOffset(position, flatbuffers::Offset<void>(entry.ref.offset));
    } else {
      assert(entry.value.size() == field.size);
      builder.Align(field.alignment);
      push_values(builder, field, entry.value);
      builder.AddStructOffset(position, builder.GetSize());
    }
  }
  return {builder.EndTable(start)};
}

Bytes BlobWriter::finish(BlobRef root) {
  if (state_->too_large) return {};
  flatbuffers::FlatBufferBuilder& builder = state_->builder;
  builder.Finish(flatbuffers::Offset<void>(root.offset));
  return Bytes::aligned_copy(std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())));
}

}  // namespace kiln::detail
