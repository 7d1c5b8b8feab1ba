// Compares the entities of two baked scenes, by the values that `kiln dump` shows.
#pragma once

#include <optional>
#include <string_view>

#include "diff/differences.hpp"
#include "kiln/content.hpp"
#include "kiln/executor.hpp"

namespace kiln::cli {

struct BakedScene {
  Content content;
  std::optional<std::string_view> name;  // nothing if this version lacks it
};

baker::DiffReport compare_final_values(const BakedScene& before, const BakedScene& after, ThreadPool& pool);

}  // namespace kiln::cli
