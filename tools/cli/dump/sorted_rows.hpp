// A world's entities in the order in which a dump lists them.
#pragma once

#include <string_view>
#include <vector>

#include "kiln/executor.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {

struct DumpRow {
  std::string_view id;
  Entity entity;
};

// Disabled ones too, sorted bytewise by id. Those with equal ids keep the order of a query.
std::vector<DumpRow> rows_by_id(World& world, ThreadPool& pool);

}  // namespace kiln::cli
