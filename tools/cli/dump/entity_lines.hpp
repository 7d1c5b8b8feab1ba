// A world as JSON Lines: one entity a line, sorted bytewise by id.
#pragma once

#include <functional>
#include <string_view>
#include <unordered_map>

#include "baked_output.hpp"
#include "kiln/content.hpp"
#include "kiln/executor.hpp"

namespace kiln::cli {

// Names to show in place of the content's own.
struct Aliases {
  std::unordered_map<std::string_view, std::string_view> ids;
  const Content* paths_from = nullptr;  // for the assets that it has too
};

// Gives `take` some whole lines at a time, until it returns false: in order, but on any of the pool's threads.
// Throws before a line that damage touched.
void write_entity_lines(LoadedWorld& loaded, const Content& content, const Aliases& aliases, ThreadPool& pool,
                        const std::function<bool(std::string_view)>& take);

// Streams to standard output, and stops early if the reader goes.
void print_entity_lines(LoadedWorld& loaded, const Content& content, ThreadPool& pool);

}  // namespace kiln::cli
