#include "vcs/rewrite/file_changes.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <deque>
#include <vector>

#include "kiln/baker/spelling.hpp"
#include "vcs/rewrite/staged_file.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

namespace fs = std::filesystem;

// All are on the disk before the first replaces its file.
class StagedFiles {
 public:
  Result<> add(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);
    if (error)
      return Error{ErrorCode::Io, fmt::format("cannot write {}: {}", in_quotes(path.native()), error.message())};
    return files_.emplace_back(target).write(bytes);
  }

  Result<> commit() {
    for (StagedFile& file : files_) {
      if (Result<> flushed = file.flush(); !flushed) return flushed;
    }
    for (; committed_ < files_.size(); ++committed_) {
      if (Result<> done = files_[committed_].commit(); !done) return done;
    }
    return {};
  }

  std::size_t committed() const { return committed_; }

 private:
  std::deque<StagedFile> files_;
  std::size_t committed_ = 0;
};

Result<> rename_into_place(const Renaming& renaming) {
  std::error_code error;
  std::vector<fs::path> new_folders;
  for (fs::path folder = renaming.to.parent_path(); !fs::exists(folder, error) && !error; folder = folder.parent_path())
    new_folders.push_back(folder);
  fs::create_directories(renaming.to.parent_path(), error);
  if (!error) {
    if (::renameat2(AT_FDCWD, renaming.from.c_str(), AT_FDCWD, renaming.to.c_str(), RENAME_NOREPLACE) == 0) return {};
    error.assign(errno, std::generic_category());
    // Some file systems lack the flag.
    if (error == std::errc::invalid_argument) fs::rename(renaming.from, renaming.to, error);
    if (!error) return {};
  }
  std::error_code ignored;
  for (const fs::path& folder : new_folders) fs::remove(folder, ignored);
  return Error{ErrorCode::Io, fmt::format("cannot move {} to {}: {}", in_quotes(renaming.from.native()),
                                          in_quotes(renaming.to.native()), error.message())};
}

bool undo_change(const FileChange& change) {
  std::error_code error;
  if (!change.before) return fs::remove(change.path, error);
  StagedFiles former;
  return former.add(change.path, change.before->text()) && former.commit();
}

}  // namespace

Result<> check_writable(std::span<const FileChange> changes) {
  for (const FileChange& change : changes) {
    std::error_code error;
    if (change.before && (fs::status(change.path, error).permissions() & fs::perms::owner_write) == fs::perms::none)
      return Error{ErrorCode::Io, fmt::format("cannot write {}: it is read-only", in_quotes(change.path.native()))};
  }
  return {};
}

Result<> change_files(std::span<const FileChange> changes, const std::optional<Renaming>& renaming) {
  StagedFiles staged;
  Result<> done = check_writable(changes);
  for (const FileChange& change : changes) {
    if (done) done = staged.add(change.path, change.after);
  }
  if (done) done = staged.commit();
  if (done && renaming) done = rename_into_place(*renaming);
  if (done) return done;

  Error error = done.error();
  for (const FileChange& change : changes.first(staged.committed())) {
    if (!undo_change(change))
      error.message += fmt::format("; {} was changed, and cannot be restored", in_quotes(change.path.native()));
  }
  return error;
}

}  // namespace kiln::baker::vcs::rewrite
