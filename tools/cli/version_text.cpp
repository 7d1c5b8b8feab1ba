#include "version_text.hpp"

#include <fmt/core.h>

#include "format/files.hpp"
#include "format/pack.hpp"
#include "format/save.hpp"

namespace kiln::cli {

std::string version_text() {
  return fmt::format("kiln {}\nbaked output format {}\npack format {}\nsave format {}\n", KILN_VERSION,
                     format::kVersion, format::kPackVersion, format::kSaveVersion);
}

}  // namespace kiln::cli
