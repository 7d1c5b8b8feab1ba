// Changes files together: all of them, or none.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker::vcs::rewrite {

struct FileChange {
  std::filesystem::path path;
  std::optional<Bytes> before;  // nothing for a new file
  std::string after;
};

struct Renaming {
  std::filesystem::path from;
  std::filesystem::path to;  // which is never replaced; its folders are created
};

// A file keeps its permissions, and a link to it stays a link. A read-only file is refused, since version control may
// mean by that that it is not checked out. The renaming comes last.
Result<> change_files(std::span<const FileChange> changes, const std::optional<Renaming>& renaming = {});

// Whether change_files() would refuse a file before writing anything.
Result<> check_writable(std::span<const FileChange> changes);

}  // namespace kiln::baker::vcs::rewrite
