// Baked output with its patches, served as if it were the newest bake's folder.
#pragma once

#include <memory>
#include <vector>

#include "load/pack_source.hpp"

namespace kiln::detail {

// `packs` are patches to the `loose` files. If that is null, the first is a whole pack.
Result<std::shared_ptr<Files>> stack_packs(std::shared_ptr<Files> loose, std::vector<std::unique_ptr<PackSource>> packs,
                                           Checksums checksums);

}  // namespace kiln::detail
