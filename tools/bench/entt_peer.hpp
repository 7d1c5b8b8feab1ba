// The crowd in EnTT, which is optional: without it these sides say that they are absent.
#pragma once

#include <cstddef>

#include "comparison.hpp"
#include "work.hpp"

namespace kiln::bench {

enum class Allocator { Standard, OnHugePages };

// snapshot_loader, from an archive that is in memory already, and then one frame.
Side entt_load_and_first_frame(std::size_t entities, Allocator allocator);

// A frame over an owning group.
Side entt_frame(std::size_t entities);

// The sides below have storage without signals, on huge pages as Kiln's pool is.

enum class Through {
  Registry,  // which finds the component's storage in each call
  Storage,   // found once
};

Side entt_random_reads(std::size_t entities, Through through);
Side entt_add_and_remove_each(std::size_t entities, Through through);

// insert() over a range, and clear().
Side entt_add_and_remove_all(std::size_t entities);

// create() and insert() over ranges, into reserved storage.
Side entt_spawn(std::size_t entities, const Spawning& spawning);

}  // namespace kiln::bench
