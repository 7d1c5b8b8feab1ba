// The files of a baked folder, mapped read-only. It holds the shared lock that keeps a bake from removing them.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "kiln/content.hpp"
#include "load/disk_file.hpp"

namespace kiln::detail {

class FolderFiles final : public Files {
 public:
  static Result<std::shared_ptr<FolderFiles>> at(const std::string& path);

  FolderFiles(std::string name, std::string path, Descriptor descriptor)
      : name_(std::move(name)), path_(std::move(path)), descriptor_(std::move(descriptor)) {}

  Result<Bytes> open(std::string_view name) override;
  Result<Bytes> read(std::string_view name, std::uint64_t offset, std::size_t size) override;

  // It stays the same folder when it is removed or renamed. Its successor is the one that has its path now.
  bool is_at_its_path() const;
  Result<std::shared_ptr<FolderFiles>> successor() const { return at(name_, path_); }

 private:
  static Result<std::shared_ptr<FolderFiles>> at(const std::string& name, const std::string& path);
  Result<DiskFile> find(std::string_view name) const;

  std::string name_;  // for errors: the path as it was given
  std::string path_;  // absolute, since the working directory may change
  Descriptor descriptor_;
};

}  // namespace kiln::detail
