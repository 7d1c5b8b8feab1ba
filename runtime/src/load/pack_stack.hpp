// Baked output with its patches, served as if it were the newest bake's folder.
#pragma once

#include <memory>

#include "kiln/content.hpp"

namespace kiln::detail {

// `loose` are the files of `base` if that is a baked folder, and null if it is a pack.
Result<std::shared_ptr<Files>> stack_packs(const ContentSource& base, std::shared_ptr<Files> loose,
                                           const ContentOptions& options);

}  // namespace kiln::detail
