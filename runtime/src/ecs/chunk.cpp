#include "ecs/chunk.hpp"

#include <cstring>

namespace kiln::detail {

Chunk::~Chunk() {
  for (std::size_t column = 0; column < shape_.columns.size(); ++column) close(column);
}

const std::byte* Chunk::open(std::size_t column) {
  Column& target = shape_.columns[column];
  const std::lock_guard lock(mutex_);
  if (target.data.load(std::memory_order_relaxed) == nullptr && !damaged()) {
    const ChunkSource::Opened opened = shape_.source->open_column(*this, column);
    if (opened.bytes.data() == nullptr) damaged_.store(true, std::memory_order_relaxed);
    target.size = static_cast<std::uint32_t>(opened.bytes.size());
    target.data.store(const_cast<std::byte*>(opened.bytes.data()), std::memory_order_release);
    target.promoted.store(opened.pooled, std::memory_order_release);
  }
  return target.data.load(std::memory_order_relaxed);
}

bool Chunk::promote(std::size_t column) {
  const std::byte* baked = read(column);
  if (baked == nullptr) return false;
  Column& target = shape_.columns[column];
  const std::lock_guard lock(mutex_);
  if (!target.promoted.load(std::memory_order_relaxed)) {
    std::byte* copy = pool_.allocate(target.size);
    std::memcpy(copy, baked, target.size);
    target.data.store(copy, std::memory_order_release);
    target.promoted.store(true, std::memory_order_release);
  }
  return true;
}

void Chunk::close(std::size_t column) {
  Column& target = shape_.columns[column];
  if (target.promoted.load(std::memory_order_relaxed)) pool_.free(target.data, target.size);
  target.promoted.store(false, std::memory_order_relaxed);
  target.data.store(nullptr, std::memory_order_relaxed);
}

std::uint64_t Chunk::private_bytes() const {
  std::uint64_t bytes = 0;
  for (const Column& column : shape_.columns) {
    if (column.promoted) bytes += column.size;
  }
  return bytes;
}

}  // namespace kiln::detail
