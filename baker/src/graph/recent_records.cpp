#include "graph/recent_records.hpp"

#include <algorithm>

#include "graph/node.hpp"

namespace kiln::baker {

RecentRecords::RecentRecords(const std::optional<Bytes>& bytes)
    : bytes_(bytes.value_or(Bytes())), entries_(decoded<Entries>(bytes).value_or(Entries())) {}

RecordList RecentRecords::find(const ContentHash& name) const {
  const auto found = std::ranges::lower_bound(entries_, name, {}, &Entries::value_type::first);
  return found != entries_.end() && found->first == name ? RecordList(bytes_, found->second) : RecordList();
}

std::optional<Bytes> RecentRecords::renew(std::span<const StepNode* const> nodes) {
  constexpr std::size_t kMostBytes = std::size_t{128} << 20;
  constexpr std::size_t kFewFiles = 64;
  Entries entries;
  std::size_t size = 0;
  std::size_t lacking = 0;
  for (const StepNode* node : nodes) {
    const UsedRecord& used = node->record;
    if (used.bytes.empty()) continue;
    size += used.bytes.size();
    if (size > kMostBytes) break;
    entries.emplace_back(used.name, used.bytes.text());
    if (!used.was_recent) ++lacking;
  }
  if (lacking <= kFewFiles + entries.size() / 20) return std::nullopt;
  std::ranges::sort(entries, {}, &Entries::value_type::first);
  return encoded(entries);
}

}  // namespace kiln::baker
