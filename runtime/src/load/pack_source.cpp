#include "load/pack_source.hpp"

#include <mutex>

#include "load/shared_mapping.hpp"
#include "platform/disk_file.hpp"

namespace kiln::detail {
namespace {

class DiskSource final : public PackSource {
 public:
  DiskSource(std::string path, DiskFile file) : PackSource(std::move(path)), file_(std::move(file)) {}

  Result<Bytes> read(std::uint64_t offset, std::size_t size) override { return file_.read(offset, size); }

  Result<Bytes> view(std::uint64_t offset, std::size_t size, Pages pages) override {
    LazyMapping& lazy = pages == Pages::Small ? on_small_pages_ : on_huge_pages_;
    std::call_once(lazy.made, [&] {
      if (Result<Bytes> whole = file_.map()) lazy.mapping = std::make_shared<SharedMapping>(*std::move(whole), pages);
    });
    return lazy.mapping ? lazy.mapping->lend(offset, size) : read(offset, size);
  }

 private:
  struct LazyMapping {
    std::once_flag made;
    std::shared_ptr<SharedMapping> mapping;  // null if the system refused
  };

  DiskFile file_;
  LazyMapping on_small_pages_;
  LazyMapping on_huge_pages_;
};

class CallersSource final : public PackSource {
 public:
  CallersSource(std::string name, std::shared_ptr<Files> files)
      : PackSource(std::move(name)), files_(std::move(files)) {}

  Result<Bytes> read(std::uint64_t offset, std::size_t size) override { return files_->read(name(), offset, size); }

 private:
  std::shared_ptr<Files> files_;
};

}  // namespace

Result<std::unique_ptr<PackSource>> PackSource::open(const ContentSource& source) {
  if (source.name.empty()) return Error{ErrorCode::Misuse, "a pack or a patch needs a name"};
  if (source.files) return std::unique_ptr<PackSource>(std::make_unique<CallersSource>(source.name, source.files));
  Result<DiskFile> file = DiskFile::open(source.name);
  if (!file) return file.error();
  return std::unique_ptr<PackSource>(std::make_unique<DiskSource>(source.name, *std::move(file)));
}

}  // namespace kiln::detail
