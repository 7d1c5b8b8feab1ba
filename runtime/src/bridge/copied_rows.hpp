// Entities, each with a copy of one component's value or of a buffer's elements.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ecs/chunk.hpp"

namespace kiln::detail {

// So that one busy frame does not keep its memory for ever.
template <class T>
void free_spare(std::vector<T>& values) {
  if (values.capacity() > 16 * values.size() + 65'536 / sizeof(T)) values = std::vector<T>(values);
}

class CopiedRows {
 public:
  explicit CopiedRows(const ComponentLayout& layout) : size_(layout.size), varies_(layout.storage == Storage::Buffer) {}

  void add(Entity entity, std::span<const std::byte> value) {
    entities_.push_back(entity);
    bytes_.insert(bytes_.end(), value.begin(), value.end());
    if (varies_) ends_.push_back(bytes_.size());
  }

  // Those rows of a chunk; none if the component is damaged there.
  void assign(Chunk& chunk, const RowMask& rows, std::uint32_t component);

  void clear() {
    entities_.clear();
    bytes_.clear();
    ends_.clear();
  }

  void free_spare() {
    detail::free_spare(entities_);
    detail::free_spare(bytes_);
    detail::free_spare(ends_);
  }

  std::size_t size() const { return entities_.size(); }
  Entity entity(std::size_t row) const { return entities_[row]; }
  std::span<const std::byte> value(std::size_t row) const {
    if (!varies_) return {bytes_.data() + row * size_, size_};
    return {bytes_.data() + (row != 0 ? ends_[row - 1] : 0), bytes_.data() + ends_[row]};
  }

  bool has_same_rows(const CopiedRows& other) const;

 private:
  std::size_t size_;
  bool varies_;
  std::vector<Entity> entities_;
  std::vector<std::byte> bytes_;
  std::vector<std::size_t> ends_;  // of each value in `bytes_`, if their size varies
};

bool are_same_bytes(std::span<const std::byte> one, std::span<const std::byte> other);

}  // namespace kiln::detail
