// The files of a baked folder, mapped read-only.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "kiln/content.hpp"
#include "platform/disk_folder.hpp"

namespace kiln::detail {

class FolderFiles final : public Files {
 public:
  static Result<std::shared_ptr<FolderFiles>> of(Result<DiskFolder> folder);

  explicit FolderFiles(DiskFolder folder) : folder_(std::move(folder)) {}

  Result<Bytes> open(std::string_view name) override;
  Result<Bytes> read(std::string_view name, std::uint64_t offset, std::size_t size) override;

  const DiskFolder& folder() const { return folder_; }

 private:
  DiskFolder folder_;
};

}  // namespace kiln::detail
