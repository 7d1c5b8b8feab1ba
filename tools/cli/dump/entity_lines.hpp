// A world as JSON Lines: one entity a line, sorted bytewise by id.
#pragma once

#include "baked_output.hpp"
#include "kiln/content.hpp"
#include "kiln/executor.hpp"

namespace kiln::cli {

// Streams to standard output, and stops early if the reader goes. Throws before printing a line that damage touched.
void print_entity_lines(LoadedWorld& loaded, const Content& content, ThreadPool& pool);

}  // namespace kiln::cli
