// Collects what one piece of work has to report. Work that finds an error reports it and carries on where it can, so
// that one run shows every error.
#pragma once

#include <cstddef>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "kiln/baker/diagnostic.hpp"

namespace kiln::baker {

// Not for several threads: give each its own, and merge them.
class Diagnostics {
 public:
  void error(Location location, std::string message, std::vector<Note> notes = {}) {
    ++errors_;
    all_.push_back({std::move(location), Severity::Error, std::move(message), std::move(notes)});
  }

  void warning(Location location, std::string message, std::vector<Note> notes = {}) {
    all_.push_back({std::move(location), Severity::Warning, std::move(message), std::move(notes)});
  }

  void add(Diagnostic diagnostic) {
    errors_ += diagnostic.severity == Severity::Error ? 1 : 0;
    all_.push_back(std::move(diagnostic));
  }

  // Says where a file that has diagnostics is placed, so that they can show what led to it.
  void note_use(std::string file, Location where) { uses_.emplace(std::move(file), std::move(where)); }

  void merge(Diagnostics other) {
    uses_.merge(other.uses_);
    errors_ += other.errors_;
    all_.insert(all_.end(), std::make_move_iterator(other.all_.begin()), std::make_move_iterator(other.all_.end()));
  }

  std::size_t error_count() const { return errors_; }
  const std::vector<Diagnostic>& all() const { return all_; }

  const std::set<std::pair<std::string, Location>>& uses() const { return uses_; }

  // The first place that note_use() gave for a file, or null.
  const Location* first_use(const std::string& file) const {
    const auto use = uses_.lower_bound({file, {}});
    return use != uses_.end() && use->first == file ? &use->second : nullptr;
  }

 private:
  std::set<std::pair<std::string, Location>> uses_;
  std::vector<Diagnostic> all_;
  std::size_t errors_ = 0;
};

}  // namespace kiln::baker
