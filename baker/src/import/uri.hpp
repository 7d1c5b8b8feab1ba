// The bytes behind a model's URI: data inside it, or a file of the project. Nothing is ever fetched.
#pragma once

#include <string>
#include <string_view>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

struct UriContent {
  Bytes bytes;
  std::string path;     // empty for a data URI
  std::string warning;  // if the file is spelled otherwise on disk
};

// `folder` is the model's. Exporters disagree about escapes, so this tries the decoded name, then the name as written.
Result<UriContent> read_uri(std::string_view uri, std::string_view folder, Inputs& inputs);

// The file that read_uri() would read. Empty if there is none.
std::string file_of_uri(std::string_view uri, std::string_view folder, Inputs& inputs);

}  // namespace kiln::baker
