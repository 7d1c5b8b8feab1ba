// The bytes behind a model's URI: data inside it, or a file of the project. Nothing is ever fetched.
#pragma once

#include <map>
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

// The files that have been read, by path, so that one which is named many times is in memory once.
using UriFiles = std::map<std::string, Bytes>;

// `folder` is the model's. Exporters disagree about escapes, so this tries the decoded name, then the name as written.
// The error's message may be empty, as for Inputs::read().
Result<UriContent> read_uri(std::string_view uri, std::string_view folder, Inputs& inputs, UriFiles* files = nullptr);

// The file that read_uri() would read. Empty if there is none.
std::string file_of_uri(std::string_view uri, std::string_view folder, Inputs& inputs);

}  // namespace kiln::baker
