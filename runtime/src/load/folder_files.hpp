#pragma once

#include <memory>
#include <string>

#include "kiln/content.hpp"

namespace kiln::detail {

// The files of a baked folder, mapped read-only. It holds the shared lock that keeps a bake from removing them.
Result<std::shared_ptr<Files>> open_folder(const std::string& folder);

}  // namespace kiln::detail
