// Saves, and updates of content under a running world. Both keep only how the world differs from what was baked, by
// identity and field by field. See docs/saves.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "kiln/path.hpp"
#include "kiln/world.hpp"

namespace kiln {

// A difference that no longer applies.
struct Loss {
  enum class Kind {
    Scene,      // the content lacks the scene or prefab; a scene's differences are kept for when it is back
    Entity,     // the scene or prefab no longer has it
    Component,  // the entity no longer has it, or it is now stored in another way
    Field,      // it has gone, or has a type that the value does not convert to
  };

  Kind kind = Kind::Entity;
  std::string scene = {};  // empty for an entity that was created
  InstanceKey key = 0;
  std::string entity = {};
  std::string component = {};
  std::string field = {};

  // One line.
  std::string describe() const;
};

// Of loaded sections and unloaded ones, and of all that was spawned, created or detached. It counts as a structural
// change, and takes time for each entity that may have been written.
Result<Bytes> save(World& world);

struct RestoreOptions {
  // For the entities and values that the save makes, in bytes, as estimated from its counts: two bytes of it may stand
  // for a copy of a large prefab.
  std::uint64_t memory_limit = std::uint64_t{1} << 30;
};

// Into a world that has no scene yet. Spawned, created and detached entities are there at once; the rest
// applies as scenes are loaded or streamed, with the keys that they had. A damaged save changes nothing.
Result<std::vector<Loss>> restore(World& world, const Content& content, std::span<const std::byte> save,
                                  const RestoreOptions& options = {});

// Whether it is whole and of a version that restore() reads. It needs no content, so a menu can ask it of each slot.
[[nodiscard]] Result<> check_save(std::span<const std::byte> save);

// Replaces the file at once and durably: after a kill or a power cut it is the old save or the new. From any thread.
[[nodiscard]] Result<> write_save(const Path& path, std::span<const std::byte> save);
Result<Bytes> read_save(const Path& path);

struct Reloaded {
  std::size_t sections = 0;  // that were replaced, added or removed
  std::vector<Loss> losses;
};

// Has all that was loaded from `before` take what has changed in `after`, and keep its differences. Entities of changed
// sections get new handles, which components' references follow. If a file cannot be read, nothing changes.
Result<Reloaded> reload(World& world, const Content& before, const Content& after);

}  // namespace kiln
