// A folder, open for reading. Where the baker runs, it holds the shared lock that keeps a bake from removing its files,
// and it stays the same folder when it is removed or renamed. On Windows it is only a path.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "kiln/result.hpp"
#include "platform/disk_file.hpp"
#include "platform/handle.hpp"

namespace kiln::detail {

class DiskFolder {
 public:
  static Result<DiskFolder> open(const std::string& path);

  Result<DiskFile> file(std::string_view name) const;

  // Its successor is the folder that has its path now.
  bool is_at_its_path() const;
  Result<DiskFolder> successor() const { return open(name_, path_); }

 private:
  static Result<DiskFolder> open(const std::string& name, const std::string& path);

  DiskFolder(std::string name, std::string path, Handle handle)
      : name_(std::move(name)), path_(std::move(path)), handle_(std::move(handle)) {}

  std::string name_;  // for errors: the path as it was given
  std::string path_;  // absolute, since the working directory may change
  Handle handle_;
};

}  // namespace kiln::detail
