#include "init/new_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "console/wording.hpp"
#include "failure.hpp"
#include "project_folder.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view action, const fs::path& path, std::string_view cause) {
  throw Failure(
      fmt::format("cannot {} {}: {}; nothing was changed", action, printable(path.lexically_normal().string()), cause));
}

}  // namespace

NewFiles::~NewFiles() {
  std::error_code ignored;
  for (; !created_.empty(); created_.pop_back()) fs::remove(created_.back(), ignored);
}

bool NewFiles::add(std::string_view name, std::string_view text) {
  const fs::path path = root_ / name;
  std::error_code missing;
  if (fs::exists(fs::symlink_status(path, missing))) return false;
  make_folder(path.parent_path());
  if (!really_lies_in(path.parent_path(), root_)) refuse("write", path, kLinkLeadsOutside);
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0 && errno == EEXIST) return false;
  if (descriptor < 0) refuse("write", path, std::generic_category().message(errno));
  created_.push_back(path);
  std::error_code error = write_all(descriptor, text);
  if (close(descriptor) != 0 && !error) error = {errno, std::generic_category()};
  if (error) refuse("write", path, error.message());
  names_.emplace_back(name);
  return true;
}

std::vector<std::string> NewFiles::keep() {
  created_.clear();
  return std::exchange(names_, {});
}

void NewFiles::make_folder(const fs::path& folder) {
  fs::path reached;
  for (const fs::path& name : folder) {
    reached /= name;
    std::error_code error;
    if (fs::create_directory(reached, error)) created_.push_back(reached);
    if (error) refuse("create the folder", reached, error.message());
  }
}

}  // namespace kiln::cli
