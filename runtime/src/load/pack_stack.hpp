// Baked output with its patches, served as if it were the newest bake's folder.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kiln/content.hpp"
#include "kiln/executor.hpp"

namespace kiln::detail {

class PackedFiles : public Files {
 public:
  // As open() for each. `executor` may be null.
  virtual std::vector<Result<Bytes>> open_together(std::span<const std::string> names, Executor* executor) = 0;
};

// `loose` are the files of `base` if that is a baked folder, and null if it is a pack.
Result<std::shared_ptr<PackedFiles>> stack_packs(const ContentSource& base, std::shared_ptr<Files> loose,
                                                 const ContentOptions& options);

}  // namespace kiln::detail
