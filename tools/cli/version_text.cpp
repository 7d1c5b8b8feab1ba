#include "version_text.hpp"

#include <fmt/core.h>

#include "format/files.hpp"
#include "format/json_files.hpp"
#include "format/pack.hpp"
#include "format/save.hpp"

namespace kiln::cli {

std::string version_text() {
  return fmt::format("kiln {}\nJSON format {}\nbaked output format {}\npack format {}\nsave format {}\n", KILN_VERSION,
                     format::kJsonVersion, format::kVersion, format::kPackVersion, format::kSaveVersion);
}

}  // namespace kiln::cli
