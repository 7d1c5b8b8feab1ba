// The words for changes, which all forms of output share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "diff/differences.hpp"

namespace kiln::cli {

std::string_view word_for(Change::Kind kind);
std::string_view word_for(Change::Subject subject);

// "1 mesh", "300 entities"
std::string count_of_subjects(std::uint64_t count, Change::Subject subject);

// Whether it is about the subject as a whole.
inline bool is_whole(const Change& change) {
  return change.component.empty() && change.field.empty();
}

inline bool same_subject(const Change& a, const Change& b) {
  return a.subject == b.subject && a.id == b.id;
}

// "Health.hp", "Waypoint[2].position", "parent". It may hold control characters.
std::string place_of(const Change& change);

// Without control characters, and cut to about `length` bytes.
std::string abridged(std::string_view text, std::size_t length);

// "2 entities added, 300 changed; 1 mesh removed", or "No differences".
std::string summary_of(const Differences& differences);

Change renaming(Change::Subject subject, std::string_view before, std::string_view after);

}  // namespace kiln::cli
