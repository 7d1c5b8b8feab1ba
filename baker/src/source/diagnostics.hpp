// Collects what one piece of work has to report. Work that finds an error reports it and carries on where it can, so
// that one run shows every error.
#pragma once

#include <cstddef>
#include <iterator>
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

  void merge(Diagnostics other) {
    errors_ += other.errors_;
    all_.insert(all_.end(), std::make_move_iterator(other.all_.begin()), std::make_move_iterator(other.all_.end()));
  }

  std::size_t error_count() const { return errors_; }
  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
  std::size_t errors_ = 0;
};

}  // namespace kiln::baker
