// Copies of the small records that a project's last bake used, in one piece: reading thousands of files would be most
// of an incremental bake. Each is checked like any other record, so an outdated set costs only time.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/record.hpp"

namespace kiln::baker {

struct StepNode;

class RecentRecords {
 public:
  static constexpr std::size_t kLargestRecord = std::size_t{16} << 10;

  RecentRecords() = default;
  explicit RecentRecords(const std::optional<Bytes>& bytes);

  // One record, or none.
  RecordList find(const ContentHash& name) const;

  // The bytes of a set for the next bake. Nothing if the present one served nearly all of these steps.
  static std::optional<Bytes> renew(std::span<const StepNode* const> nodes);

 private:
  using Entries = std::vector<std::pair<ContentHash, std::string_view>>;  // sorted by name

  Bytes bytes_;
  Entries entries_;
};

}  // namespace kiln::baker
