// A world as JSON Lines: one entity a line, sorted bytewise by id.
#pragma once

#include <functional>
#include <string_view>

#include "baked_output.hpp"
#include "kiln/content.hpp"
#include "kiln/executor.hpp"

namespace kiln::cli {

// Gives `take` some whole lines at a time, until it returns false. Throws before a line that damage touched.
void write_entity_lines(LoadedWorld& loaded, const Content& content, ThreadPool& pool,
                        const std::function<bool(std::string_view)>& take);

// Streams to standard output, and stops early if the reader goes.
void print_entity_lines(LoadedWorld& loaded, const Content& content, ThreadPool& pool);

}  // namespace kiln::cli
