#include "stream/task.hpp"

namespace kiln::detail {
namespace {

constexpr std::size_t kCacheLine = 64;

// The members that entering and leaving touch come first in each.
constexpr std::size_t kHotInTable = kCacheLine;
constexpr std::size_t kHotInChunk = 2 * kCacheLine;

std::uint64_t promoted_bytes(Section& section) {
  std::uint64_t bytes = 0;
  for (const Table* table : section.home().tables) {
    for (const Chunk* chunk : table->chunks) bytes += chunk->private_bytes();
  }
  return bytes;
}

}  // namespace

void measure(Task& task) {
  using std::chrono::nanoseconds;
  task.bytes = task.entry->size() + promoted_bytes(*task.section);
  task.lines.clear();
  const auto add = [&](const void* start, std::size_t size) {
    const auto* bytes = static_cast<const std::byte*>(start);
    for (std::size_t offset = 0; offset < size;
         offset += kCacheLine - reinterpret_cast<std::uintptr_t>(bytes + offset) % kCacheLine)
      task.lines.push_back(bytes + offset);
  };
  const auto add_up_to = [&](const void* start, const void* end) {
    add(start, static_cast<std::size_t>(static_cast<const std::byte*>(end) - static_cast<const std::byte*>(start)));
  };
  const auto& tables = task.section->home().tables;
  add_up_to(&task, &task.file);
  add_up_to(task.section.get(), &task.section->file());
  add(tables.data(), tables.size() * sizeof(void*));
  for (const Table* table : tables) {
    add(table, kHotInTable);
    add(table->chunks.data(), table->chunks.size() * sizeof(void*));
    for (const Chunk* chunk : table->chunks) {
      add(chunk, kHotInChunk);
      for (const Slot& slot : chunk->slots()) add(&slot, slot.type->references.empty() ? 0 : kCacheLine);
    }
  }
  const std::size_t changes = task.arrival.recalled.differences.size();
  task.effort = {nanoseconds(250 * task.section->chunk_count() + 2000 * changes + task.entry->entity_count() / 16),
                 task.lines, task.section->first.index, task.section->indices};
}

}  // namespace kiln::detail
