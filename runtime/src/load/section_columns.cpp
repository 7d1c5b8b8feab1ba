// How a section opens its chunks' columns.
#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "format/columns.hpp"
#include "kiln/components.hpp"
#include "kiln/detail/unaligned.hpp"
#include "load/directory.hpp"
#include "load/section.hpp"

namespace kiln::detail {
namespace {

// A block of the pool that goes back unless it is handed on.
class PooledBlock {
 public:
  PooledBlock(Pool& pool, std::size_t size) : pool_(pool), bytes_(pool.take(size), size) {}
  PooledBlock(const PooledBlock&) = delete;
  ~PooledBlock() { pool_.give_back(bytes_.data(), bytes_.size()); }

  std::byte* data() const { return bytes_.data(); }
  std::span<const std::byte> release() { return std::exchange(bytes_, {}); }

 private:
  Pool& pool_;
  std::span<std::byte> bytes_;
};

// Whether any value has a byte other than 0 or 1 at `offset_of` one of the `bools`. Small values are first folded onto
// a few, which is vectorised and serves all their bools.
bool has_bad_bool(std::span<const std::byte> values, std::size_t stride, std::span<const FieldPlace> bools,
                  std::uint32_t FieldPlace::*offset_of) {
  constexpr std::size_t kLargestFolded = 64;
  constexpr std::size_t kFoldedValues = 64;
  if (bools.empty()) return false;
  std::array<std::byte, kLargestFolded * kFoldedValues> folded;
  if (const std::size_t size = stride * kFoldedValues; stride <= kLargestFolded && values.size() > size) {
    std::copy_n(values.data(), size, folded.data());
    for (std::size_t start = size; start < values.size(); start += size) {
      const std::size_t count = std::min(size, values.size() - start);
      for (std::size_t index = 0; index < count; ++index) folded[index] |= values[start + index];
    }
    values = {folded.data(), size};
  }
  std::byte all{0};
  for (const FieldPlace& field : bools) {
    for (std::size_t at = field.*offset_of; at < values.size(); at += stride) all |= values[at];
  }
  return all > std::byte{1};
}

}  // namespace

bool Section::open_column(const Chunk& chunk, Slot& slot, std::size_t part) {
  const BakedChunk& origin = chunks_[chunk.baked().number];
  const BakedArchetype& archetype = archetype_of(origin);
  const bool is_root = !archetypes_[origin.archetype]->has<Parent>();
  const BakedSlot baked{*archetype.layouts[slot.baked],
                        slot.type->layout(),
                        archetype.regions_of(origin.position).subspan(archetype.first_regions[slot.baked]),
                        chunk.rows(),
                        slot,
                        space_.changes(slot.type->layout(), is_root)};
  const Result<> opened = part == kBits                            ? open_bits(baked)
                          : baked.from.storage != baked.to.storage ? storage_changed(baked.to)
                          : baked.to.storage == Storage::Buffer    ? open_buffers(baked)
                          : same_columns(baked.from, baked.to) && !(baked.is_placed && baked.to.soa)
                              ? open_part(baked, part)
                              : open_rearranged(baked);
  if (!opened) faults_->fault(opened.error());
  return static_cast<bool>(opened);
}

std::span<const std::byte> Section::stored_bytes(const Chunk& chunk, const Slot& slot) const {
  const BakedChunk& origin = chunks_[chunk.baked().number];
  const BakedArchetype& archetype = archetype_of(origin);
  if (part_count(*archetype.layouts[slot.baked]) == 0) return {};
  return file_.unchecked(archetype.regions_of(origin.position)[archetype.first_regions[slot.baked]]);
}

Result<std::span<const std::byte>> Section::read_region(const BakedSlot& baked, std::size_t region) const {
  if (const auto bytes = file_.read(baked.regions[region])) return *bytes;
  return file_.damaged(concat({"a column of ", baked.from.name, " fails its checksum"}));
}

Result<> Section::open_bits(const BakedSlot& baked) {
  if (!baked.from.enableable) {
    PooledBlock bits(store_.pool(), bit_bytes(baked.rows));
    std::memset(bits.data(), 0xFF, bit_bytes(baked.rows));
    install(baked.slot.bits, bits.release(), true);
    return {};
  }
  const auto bytes = read_region(baked, part_count(baked.from));
  if (!bytes) return bytes.error();
  install(baked.slot.bits, *bytes, false);
  return {};
}

Result<> Section::open_part(const BakedSlot& baked, std::size_t part) {
  const auto bytes = read_region(baked, part);
  if (!bytes) return bytes.error();
  Column& column = baked.slot.column(part);
  const auto bools = std::ranges::equal_range(baked.slot.type->bools, part, {}, &FieldPlace::part);
  if (has_bad_bool(*bytes, column.stride != 0 ? column.stride : bytes->size(), bools, &FieldPlace::offset_in_part))
    return bad_bool(baked);
  const auto& references = baked.slot.type->references;
  if (!baked.is_placed && std::ranges::find(references, part, &FieldPlace::part) == references.end()) {
    install(column, *bytes, false);
    return {};
  }
  PooledBlock copy(store_.pool(), bytes->size());
  std::ranges::copy(*bytes, copy.data());
  if (baked.is_placed) space_.apply(baked.to, {copy.data(), bytes->size()});
  for (const FieldPlace& field : references) {
    if (field.part != part) continue;
    const std::size_t count = column.stride != 0 ? baked.rows : 1;
    if (Result<> sound = rebase(baked, field, copy.data() + field.offset_in_part, column.stride, count); !sound)
      return sound;
  }
  install(column, copy.release(), true);
  return {};
}

// Goes by way of whole values, and so opens all parts at once.
Result<> Section::open_rearranged(const BakedSlot& baked) {
  const std::size_t count = baked.to.storage == Storage::Shared ? 1 : baked.rows;
  std::vector<std::byte> before(count * baked.from.size);
  Result<> sound;
  each_part(baked.from, [&](std::size_t number, Part part) {
    const auto bytes = read_region(baked, number);
    if (!bytes) sound = bytes.error();
    for (std::size_t row = 0; bytes && row < count; ++row) {
      std::memcpy(&before[row * baked.from.size + part.offset], bytes->data() + row * part.size, part.size);
    }
  });
  std::vector<std::byte> after(count * baked.to.size);
  if (sound) sound = fit_values(baked, before.data(), after.data(), count);
  if (!sound) return sound;

  each_part(baked.to, [&](std::size_t number, Part part) {
    PooledBlock column(store_.pool(), count * part.size);
    for (std::size_t row = 0; row < count; ++row) {
      std::memcpy(column.data() + row * part.size, &after[row * baked.to.size + part.offset], part.size);
    }
    install(baked.slot.column(number), column.release(), true);
  });
  return {};
}

// The headers point into the file or, if the elements had to be changed, to a copy that follows them.
Result<> Section::open_buffers(const BakedSlot& baked) {
  const auto bytes = read_region(baked, 0);
  if (!bytes) return bytes.error();
  const std::byte* heap = bytes->data() + format::heap_offset(baked.rows);
  const std::size_t count = (bytes->size() - format::heap_offset(baked.rows)) / baked.from.size;
  const ComponentType& type = *baked.slot.type;
  const bool is_copied = !same_bytes(baked.from, baked.to) || !type.references.empty();
  const std::size_t headers = format::aligned(baked.rows * sizeof(BufferHeader));
  if (headers + count * baked.to.size >= format::kMaxColumnSize) {
    return Error{ErrorCode::Limit, concat({"a chunk's buffers of ", baked.to.name, " would take 2 GiB or more"})};
  }

  PooledBlock column(store_.pool(), headers + (is_copied ? count * baked.to.size : 0));
  if (is_copied) {
    if (Result<> sound = fit_values(baked, heap, column.data() + headers, count); !sound) return sound;
    heap = column.data() + headers;
  } else if (has_bad_bool({heap, count * baked.to.size}, baked.to.size, type.bools, &FieldPlace::offset)) {
    return bad_bool(baked);
  }
  std::uint64_t claimed = 0;  // rows that shared elements would each get a copy of them when written
  for (std::uint32_t row = 0; row < baked.rows; ++row) {
    const auto range = load<format::BufferRange>(bytes->data() + row * sizeof(format::BufferRange));
    claimed += range.count;
    if (std::uint64_t{range.first} + range.count > count || claimed > count)
      return file_.damaged(concat({"a buffer of ", baked.from.name, " runs past its heap"}));
    new (column.data() + row * sizeof(BufferHeader)) BufferHeader{
        const_cast<std::byte*>(heap) + std::size_t{range.first} * baked.to.size, range.count * baked.to.size};
  }
  install(baked.slot.values, column.release(), true);
  return {};
}

// Copies or converts whole values, places them, and rebases their references.
Result<> Section::fit_values(const BakedSlot& baked, const std::byte* from, std::byte* to, std::size_t count) {
  if (same_bytes(baked.from, baked.to)) {
    std::copy_n(from, count * baked.to.size, to);
  } else {
    setting_.conversions->between(baked.from, baked.to, store_.reporter()).apply(from, to, count);
  }
  if (has_bad_bool({to, count * baked.to.size}, baked.to.size, baked.slot.type->bools, &FieldPlace::offset))
    return bad_bool(baked);
  if (baked.is_placed) space_.apply(baked.to, {to, count * baked.to.size});
  for (const FieldPlace& field : baked.slot.type->references) {
    if (Result<> sound = rebase(baked, field, to + field.offset, baked.to.size, count); !sound) return sound;
  }
  return {};
}

// Reading any other byte as a bool would be undefined.
Error Section::bad_bool(const BakedSlot& baked) const {
  return file_.damaged(concat({"a bool of ", baked.to.name, " is neither true nor false"}));
}

// Turns baked references into handles, in place.
Result<> Section::rebase(const BakedSlot& baked, const FieldPlace& field, std::byte* values, std::size_t stride,
                         std::size_t count) {
  using Scope = format::Reference::Scope;
  const auto imports = elements_of(file_.directory().imports());
  for (std::size_t index = 0; index < count; ++index) {
    const auto reference = load<format::Reference>(values + index * stride);
    Entity entity;
    if (reference.scope == Scope::Section && reference.number < file_.entity_count()) {
      entity = entity_meant(reference.number);
    } else if (reference.scope == Scope::Import && reference.number < imports.size() && setting_.global != nullptr) {
      entity = setting_.global->find(imports[reference.number]);
    }
    if (!entity && reference.scope != Scope::Null) {
      const std::vector<FieldSlot> slots = slots_of(baked.to, FieldKind::Entity);
      const std::string_view name = std::ranges::find(slots, field.offset, &FieldSlot::offset)->field->name;
      return file_.damaged(concat({baked.to.name, ".", name, " refers to an entity that does not exist"}));
    }
    store(values + index * stride, entity);
  }
  return {};
}

}  // namespace kiln::detail
