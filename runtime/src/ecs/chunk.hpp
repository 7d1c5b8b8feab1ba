// A chunk is a run of rows of one archetype, with a pointer and a change version for each column. A column starts
// unopened. Its first use asks the chunk's source for it, which normally points it into the mapped section. The first
// write promotes it: from then on it is a copy in the pool.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>

#include "base/pool.hpp"
#include "kiln/field_types.hpp"

namespace kiln::detail {

class Archetype;
class Chunk;

// A reading of the world's clock. Later changes have greater versions.
using Version = std::uint64_t;

// Every component has both columns, even one that needs neither, so that a change of layout moves nothing.
inline constexpr std::size_t kColumnsPerComponent = 2;

constexpr std::size_t values_column(std::size_t component) {
  return component * kColumnsPerComponent;
}

constexpr std::size_t enabled_column(std::size_t component) {
  return component * kColumnsPerComponent + 1;
}

struct Column {
  std::atomic<std::byte*> data = nullptr;  // null until opened; read-only until promoted
  std::atomic<Version> version = 0;
  std::uint32_t size = 0;
  std::atomic<bool> promoted = false;
};

class ChunkSource {
 public:
  struct Opened {
    std::span<const std::byte> bytes;  // no data if the column is damaged
    bool pooled = false;               // the bytes are a block of the pool, which the chunk now owns
  };

  virtual Opened open_column(const Chunk& chunk, std::size_t column) = 0;

 protected:
  ~ChunkSource() = default;
};

// All but close() is safe from several threads: a column is opened and promoted once, by whichever comes first.
class Chunk {
 public:
  struct Shape {
    Archetype* archetype = nullptr;
    ChunkSource* source = nullptr;
    std::span<Column> columns;
    Entity first;  // the other rows' indices follow
    std::uint32_t rows = 0;
    std::uint32_t depth = 0;  // in the hierarchy
    Version born = 0;
  };

  Chunk(const Shape& shape, Pool& pool) : shape_(shape), pool_(pool) {}
  ~Chunk();

  Archetype& archetype() const { return *shape_.archetype; }
  ChunkSource& source() const { return *shape_.source; }
  Entity first() const { return shape_.first; }
  std::uint32_t rows() const { return shape_.rows; }
  std::uint32_t depth() const { return shape_.depth; }
  Version born() const { return shape_.born; }
  bool damaged() const { return damaged_.load(std::memory_order_relaxed); }

  // When the column was last open to writing; zero if it is as it was baked.
  Version version(std::size_t column) const { return shape_.columns[column].version.load(std::memory_order_relaxed); }

  // In bytes, once the column has been opened.
  std::uint32_t size(std::size_t column) const { return shape_.columns[column].size; }

  // Null if the column is damaged.
  const std::byte* read(std::size_t column) {
    const std::byte* data = shape_.columns[column].data.load(std::memory_order_acquire);
    return data != nullptr ? data : open(column);
  }

  // Promotes if needed. Pointers from earlier calls to read() no longer see changes.
  std::byte* write(std::size_t column, Version now) {
    Column& target = shape_.columns[column];
    if (!target.promoted.load(std::memory_order_acquire) && !promote(column)) return nullptr;
    if (target.version.load(std::memory_order_relaxed) < now) target.version.store(now, std::memory_order_relaxed);
    return target.data.load(std::memory_order_relaxed);
  }

  // Back to unopened, dropping any copy.
  void close(std::size_t column);

  std::uint64_t private_bytes() const;

 private:
  friend class Archetype;

  const std::byte* open(std::size_t column);
  bool promote(std::size_t column);

  Shape shape_;
  Pool& pool_;
  std::size_t position_ = 0;  // among its archetype's chunks
  std::atomic<bool> damaged_ = false;
  std::mutex mutex_;
};

}  // namespace kiln::detail
