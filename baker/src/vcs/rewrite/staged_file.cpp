#include "vcs/rewrite/staged_file.hpp"

#include <fcntl.h>

#include <utility>

namespace kiln::baker::vcs::rewrite {

StagedFile::StagedFile(const std::filesystem::path& target)
    : folder_{target.parent_path(), Descriptor()}, file_(folder_, target.filename()) {}

StagedFile::~StagedFile() {
  // `file_` needs it to remove its temporary.
  if (!is_committed_) folder_.descriptor = Descriptor(::open(folder_.path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

Result<> StagedFile::write(std::string_view bytes) {
  return in_open_folder([&] {
    Result<> done = file_.create();
    if (done) done = file_.keep_permissions();
    if (done) done = file_.write_at(0, std::as_bytes(std::span(bytes)));
    return done ? file_.close() : done;
  });
}

Result<> StagedFile::flush() {
  return in_open_folder([&] { return file_.flush(); });
}

Result<> StagedFile::commit() {
  Result<> done = in_open_folder([&] { return file_.commit(); });
  if (done) is_committed_ = true;
  return done;
}

Result<> StagedFile::in_open_folder(FunctionRef<Result<>()> step) {
  Result<OpenFolder> opened = OpenFolder::open(folder_.path);
  if (!opened) return opened.error();
  folder_ = *std::move(opened);
  Result<> done = step();
  folder_.descriptor = Descriptor();
  return done;
}

}  // namespace kiln::baker::vcs::rewrite
