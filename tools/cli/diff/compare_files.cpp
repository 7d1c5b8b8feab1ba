#include "diff/comparisons.hpp"

namespace kiln::cli {

baker::DiffReport compare_files(const DiffOperand& before, const DiffOperand& after) {
  // A pipe has no files beside it.
  const auto on_disk = [](const DiffOperand& file) {
    std::error_code error;
    return std::filesystem::is_regular_file(file.path, error) ? file.path : std::filesystem::path();
  };
  return baker::diff({before.path, before.bytes}, {after.path, after.bytes}, {on_disk(before), on_disk(after)});
}

}  // namespace kiln::cli
