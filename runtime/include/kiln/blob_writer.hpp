// Writes blobs. `kiln generate` gives each table a plain struct, `T::Draft`, for write_blob(). Equal drafts give equal
// bytes. Values are stored even where they equal their default, so a later change of default leaves a blob as it is.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "kiln/bytes.hpp"
#include "kiln/detail/blob_building.hpp"

namespace kiln {

// A draft's nested table, which may be absent. Unlike std::optional, it lets a type contain itself.
template <class Draft>
class Nested {
 public:
  Nested() = default;
  Nested(std::nullopt_t) {}
  Nested(Draft draft) { draft_.push_back(std::move(draft)); }

  explicit operator bool() const { return !draft_.empty(); }
  Draft& operator*() { return draft_.front(); }
  const Draft& operator*() const { return draft_.front(); }
  Draft* operator->() { return draft_.data(); }
  const Draft* operator->() const { return draft_.data(); }

  Draft& emplace() {
    draft_.clear();
    return draft_.emplace_back();
  }

 private:
  std::vector<Draft> draft_;  // at most one
};

// Empty if the blob would be larger than kMaxBlobSize.
template <class Draft>
Bytes write_blob(const Draft& draft) {
  detail::BlobWriter writer;
  return writer.finish(Draft::View::write(writer, draft));
}

}  // namespace kiln
