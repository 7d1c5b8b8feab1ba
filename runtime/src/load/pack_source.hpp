// Where a pack's bytes come from: a file on disk, or one of the caller's Files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "kiln/content.hpp"
#include "load/shared_mapping.hpp"

namespace kiln::detail {

// Safe to use from several threads.
class PackSource {
 public:
  static Result<std::unique_ptr<PackSource>> open(const ContentSource& source);

  explicit PackSource(std::string name) : name_(std::move(name)) {}
  virtual ~PackSource() = default;

  const std::string& name() const { return name_; }

  // Both give fewer bytes where the file ends sooner. A view is for bytes that will be used in place.
  virtual Result<Bytes> read(std::uint64_t offset, std::size_t size) = 0;
  virtual Result<Bytes> view(std::uint64_t offset, std::size_t size, Pages /*pages*/) { return read(offset, size); }

 private:
  std::string name_;
};

}  // namespace kiln::detail
