// What the cache keeps of one run of a step: what it depended on, and what it gave. Texts point into the bytes that a
// record was decoded from.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/codec.hpp"
#include "graph/snapshot.hpp"
#include "kiln/baker/diagnostic.hpp"

namespace kiln::baker {

constexpr Severity last_of(Severity /*any*/) {
  return Severity::Error;
}

// No error is ever cached.
inline bool are_warnings(const std::vector<Diagnostic>& all) {
  return std::ranges::count(all, Severity::Error, &Diagnostic::severity) == 0;
}

// Which dependencies a step has follows from the answers to those of the earlier waves. So if they are checked wave by
// wave, no step is evaluated that the bake does not need.
struct Dependency {
  std::uint32_t wave = 0;
  std::optional<Look> look;  // none for a step
  std::string_view name;     // a path, or a step's key
  ContentHash fingerprint;
};

// Where each of an output's payloads is.
struct PayloadIndex {
  struct Entry {
    std::uint32_t object = 0;  // zero for `attached`, or one more than a position in `objects`
    std::uint32_t offset = 0;
  };
  std::vector<ContentHash> objects;
  std::vector<Entry> entries;
  std::string attached;  // a few bytes are not worth an object
};

struct StepRecord {
  bool is_sound() const {
    return std::ranges::is_sorted(dependencies, {}, &Dependency::wave) && are_warnings(warnings);
  }

  ContentHash identity;  // of its dependencies, whatever their order
  std::vector<Dependency> dependencies;
  bool needs_soundness = false;  // it holds only while none of those has errors
  std::vector<Diagnostic> warnings;
  std::vector<std::pair<std::string, Location>> uses;
  ContentHash fingerprint;  // of the output
  std::optional<std::string_view> output;
  PayloadIndex payloads;
};

// The records under one name, which are of runs that began alike. The newest is first.
class RecordList {
 public:
  RecordList() = default;

  // Empty if there are no bytes, or they are not a list.
  explicit RecordList(const std::optional<Bytes>& bytes);

  // Of one record, which lies in `owner`.
  RecordList(Bytes owner, std::string_view record) : bytes_(std::move(owner)), records_{record} {}

  // Encoded. They last as long as the list or a copy.
  const std::vector<std::string_view>& records() const { return records_; }

  // One of those, for longer.
  Bytes share(std::string_view record) const {
    return bytes_.slice(record.data() - bytes_.text().data(), record.size());
  }

  bool has(const ContentHash& identity) const;

  // The bytes of a list with one more record, and without those that it replaces or crowds out.
  Bytes with(std::string_view record) const;

 private:
  Bytes bytes_;
  std::vector<std::string_view> records_;
};

}  // namespace kiln::baker
