#include "vcs/rewrite/moved_entries.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "source/moved_paths.hpp"
#include "source/paths.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

using PathSet = std::set<std::string>;
using Heirs = std::map<std::string, PathSet>;  // the files that an old path leads to

Heirs heirs_among(const PathSet& files, const MovedEntries& entries) {
  MovedPaths history;
  for (const auto& [from, to] : entries) history.add(from, to);
  Heirs heirs;
  for (const std::string& file : files) {
    for (const std::string& former : history.former_paths(file)) heirs[former].insert(file);
  }
  return heirs;
}

// Entries that lead from a folder to one above it, at once or in a chain, give its files old paths without end.
PathSet files_with_endless_past(const Heirs& heirs) {
  constexpr std::size_t kEndless = 200;
  std::map<std::string_view, std::size_t> counts;
  PathSet endless;
  for (const auto& [former, files] : heirs) {
    for (const std::string& file : files) {
      if (++counts[file] == kEndless) endless.insert(file);
    }
  }
  return endless;
}

// The earlier entries with the move's own, and without those whose old path it gives to a file or records anew.
MovedEntries with_move_added(const Relocation& move, const MovedEntries& earlier) {
  // A second folder of one name cannot share the first one's entry, so its files get their own.
  MovedEntries entries;
  if (move.is_folder && earlier.contains(move.from)) {
    for (const std::string& file : move.files) entries.emplace(file, move.after(file));
  } else {
    entries.emplace(move.from, move.to);
  }

  PathSet arrivals;
  for (const std::string& file : move.files) arrivals.insert(move.after(file));
  MovedEntries outdated;
  for (const auto& [from, to] : earlier) {
    if (entries.contains(from) || arrivals.contains(from) || (from == move.to && to == move.from))
      outdated.emplace(from, to);
  }
  for (const auto& [from, to] : earlier) {
    if (outdated.contains(from)) continue;
    // A chain must not be cut where an entry goes.
    const auto link = outdated.find(to);
    entries.emplace(from, link != outdated.end() ? move.after(link->second) : to);
  }
  return entries;
}

// Entries have no order, so a path that two files have had in turn joins their chains.
class OldPaths {
 public:
  OldPaths(const Relocation& move, const MovedEntries& earlier, ProjectFiles& project) : move_(move) {
    PathSet files(move.files.begin(), move.files.end());
    PathSet destinations;
    for (const auto& [from, to] : earlier) destinations.insert(to);
    for (const std::string& destination : destinations) {
      for (std::string& file : project.files_at_or_below(destination)) files.insert(std::move(file));
    }
    for (const std::string& file : files) files_.insert(move.after(file));

    heirs_before_ = heirs_among(files, earlier);
    for (const auto& [former, heirs] : heirs_before_) {
      if (heirs.size() == 1 && !project.exists(former)) owners_[former] = move.after(*heirs.begin());
    }
    for (const std::string& file : files) {
      if (!heirs_before_.contains(file)) owners_[file] = file;
    }
    for (const std::string& file : move.files) {
      owners_[file] = move.after(file);
      owners_[move.after(file)] = move.after(file);
    }
  }

  void warn_of_taken_paths(Diagnostics& diagnostics) const {
    for (const std::string& file : move_.files) {
      const auto heirs = heirs_before_.find(move_.after(file));
      if (heirs == heirs_before_.end() || heirs->second.contains(file)) continue;
      diagnostics.warning({.file = std::string(kProjectFile)},
                          fmt::format("what was stored under {} will now find the moved file, and no longer {}",
                                      in_quotes(heirs->first), in_quotes(*heirs->second.begin())));
    }
  }

  // An entry that misleads gives way to one for each of its files.
  void untangle(MovedEntries& entries) const {
    if (!files_with_endless_past(heirs_before_).empty()) return;  // written so by hand
    bool has_changed = false;
    while (drop_misleading(entries) || add_missing(entries)) has_changed = true;
    if (has_changed) drop_unused(entries);
  }

 private:
  bool drop_misleading(MovedEntries& entries) const {
    const std::size_t count = entries.size();
    const Heirs all_heirs = heirs_among(files_, entries);
    const PathSet endless = files_with_endless_past(all_heirs);
    for (const auto& [former, heirs] : all_heirs) {
      const auto owner = owners_.find(former);
      const bool misleads = owner != owners_.end() && heirs != PathSet{owner->second};
      if (!misleads && !endless.contains(*heirs.begin())) continue;
      for (std::string_view path = former; !path.empty(); path = folder_of(path)) {
        const auto entry = entries.find(std::string(path));
        if (entry != entries.end() && !is_direct(*entry)) entries.erase(entry);
      }
    }
    return entries.size() != count;
  }

  bool add_missing(MovedEntries& entries) const {
    const Heirs heirs = heirs_among(files_, entries);
    bool has_added = false;
    for (const auto& [former, owner] : owners_) {
      const auto found = heirs.find(former);
      if (former == owner || (found != heirs.end() && found->second.contains(owner))) continue;
      has_added |= std::exchange(entries[former], owner) != owner;
    }
    return has_added;
  }

  void drop_unused(MovedEntries& entries) const {
    PathSet reached;
    const auto reach = [&](std::string_view path) {
      for (; !path.empty(); path = folder_of(path)) reached.emplace(path);
    };
    for (const std::string& file : files_) reach(file);
    for (const auto& [former, heirs] : heirs_among(files_, entries)) reach(former);
    std::erase_if(entries, [&](const auto& entry) { return !reached.contains(entry.second); });
  }

  bool is_direct(const MovedEntries::value_type& entry) const {
    const auto owner = owners_.find(entry.first);
    return owner != owners_.end() && owner->second == entry.second;
  }

  const Relocation& move_;
  PathSet files_;  // that can have old paths, by their paths after the move
  Heirs heirs_before_;
  MovedEntries owners_;  // where each path must lead
};

}  // namespace

MovedEntries entries_after(const Relocation& move, const MovedEntries& earlier, ProjectFiles& project,
                           Diagnostics& diagnostics) {
  const OldPaths old_paths(move, earlier, project);
  old_paths.warn_of_taken_paths(diagnostics);
  MovedEntries entries = with_move_added(move, earlier);
  old_paths.untangle(entries);
  return entries;
}

}  // namespace kiln::baker::vcs::rewrite
