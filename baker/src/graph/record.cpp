#include "graph/record.hpp"

#include <algorithm>

namespace kiln::baker {
namespace {

constexpr std::size_t kMostRecords = 16;

std::string_view identity_in(std::string_view record) {
  return record.substr(0, sizeof(ContentHash));
}

}  // namespace

RecordList::RecordList(const std::optional<Bytes>& bytes) {
  if (auto records = decoded<std::vector<std::string_view>>(bytes); records && records->size() <= kMostRecords) {
    bytes_ = *bytes;
    records_ = *std::move(records);
  }
}

bool RecordList::has(const ContentHash& identity) const {
  const Bytes wanted = encoded(identity);
  return std::ranges::count(records_, wanted.text(), identity_in) != 0;
}

// Every lookup reads the whole list, so large records get less room.
Bytes RecordList::with(std::string_view record) const {
  constexpr std::size_t kFewest = 3;
  constexpr std::size_t kMostBytes = std::size_t{256} << 10;
  std::vector<std::string_view> records = {record};
  std::size_t size = record.size();
  for (const std::string_view older : records_) {
    if (identity_in(older) == identity_in(record)) continue;
    size += older.size();
    if (records.size() == kMostRecords || (records.size() >= kFewest && size > kMostBytes)) break;
    records.push_back(older);
  }
  return encoded(records);
}

}  // namespace kiln::baker
