// A prefab is a scene that is loaded with its entities hidden. Its copies come in batches: in a batch's range of
// indices, each copy's entities follow each other in the prefab's order. So references are remapped, and a copy's
// identity is found, by arithmetic.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <unordered_set>
#include <vector>

#include "kiln/commands.hpp"
#include "load/loaded_scene.hpp"
#include "world/editor.hpp"

namespace kiln::detail {

class PrefabSource;

struct Batch : HandleRange {
  Batch(PrefabSource& source, std::pmr::memory_resource* memory) : prefab(source), keys(memory) {}

  PrefabSource& prefab;
  std::uint32_t copies = 0;
  std::pmr::vector<InstanceKey> keys;  // as far as the last copy that has one
};

class PrefabSource {
 public:
  // Its columns must be open. Links the other roots to the one whose id sorts first.
  static Result<std::unique_ptr<PrefabSource>> make(std::unique_ptr<LoadedScene> scene, Store& store, Editor& editor);

  PrefabSource(std::unique_ptr<LoadedScene> scene, Store& store) : scene_(std::move(scene)), store_(store) {}
  ~PrefabSource();

  const LoadedScene& scene() const { return *scene_; }
  std::uint32_t size() const { return size_; }

  // Fills `roots`, with null where it could not. The key is the first copy's.
  void spawn(std::span<Entity> roots, InstanceKey key);

  // No more copies will be made.
  void close();
  bool is_closed() const { return is_closed_; }
  bool is_unused() const { return is_closed_ && batches_.empty(); }

  // For a batch that the entity table has given back.
  void remove(Batch& batch);

  // ---- Between the entities of copies and the prefab's own

  Entity entity_of(const Batch& batch, std::uint32_t copy, std::uint32_t number) const {
    return {batch.first.index + copy * size_ + number, batch.first.generation};
  }
  Entity original_of(const Batch& batch, Entity entity) const;
  Entity root_of(const Batch& batch, std::uint32_t copy) const { return entity_of(batch, copy, root_); }
  Entity copy_of(const Batch& batch, std::uint32_t copy, Entity original) const {
    return entity_of(batch, copy, number_of(original));
  }
  std::uint32_t copy_number(const Batch& batch, Entity entity) const {
    return (entity.index - batch.first.index) / size_;
  }

 private:
  struct NumberedSection {
    Section* section;
    std::uint32_t first_number;
  };

  // Consecutive copies in one batch, and how many more are to follow.
  struct Copies {
    const Batch& batch;
    std::uint32_t first;
    std::uint32_t count;
    std::size_t wanted;
    bool streams;
  };

  std::uint32_t number_of(Entity original) const;
  Entity choose_root(Editor& editor);
  bool open_batch(std::size_t wanted);
  void close_batch();
  void copy_chunk(Chunk& chunk, const Copies& copies);
  void remap(const Batch& batch, std::uint32_t copy, std::uint32_t count, std::byte* references,
             std::size_t stride) const;

  std::unique_ptr<LoadedScene> scene_;
  Store& store_;
  std::vector<NumberedSection> sections_;  // by the index of their first entity
  std::vector<Chunk*> chunks_;
  std::uint32_t size_ = 0;
  std::uint32_t root_ = 0;
  bool has_ties_ = false;
  bool is_closed_ = false;
  std::pmr::unordered_set<Batch*> batches_{&store_.pool()};
  Batch* open_ = nullptr;
};

}  // namespace kiln::detail
