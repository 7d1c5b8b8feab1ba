#include <set>
#include <utility>

#include "source/paths.hpp"
#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kAnyFolders = "**";

// Matches a sequence against a pattern in which a star stands for any run of items. Going back to the latest star is
// always enough, so the time is at most the product of the two sizes. `step` gives how many items the element of the
// pattern takes at a position: zero if it does not match there.
template <class Sequence, class Star, class Step>
bool matches_with_stars(const Sequence& pattern, std::size_t item_count, Star star, Step step) {
  std::size_t element = 0;
  std::size_t item = 0;
  std::optional<std::pair<std::size_t, std::size_t>> retry;
  while (item < item_count) {
    if (element < pattern.size() && pattern[element] == star) {
      retry = {++element, item};
    } else if (const std::size_t taken = element < pattern.size() ? step(pattern[element], item) : 0; taken != 0) {
      ++element;
      item += taken;
    } else if (retry) {
      element = retry->first;
      item = ++retry->second;
    } else {
      return false;
    }
  }
  while (element < pattern.size() && pattern[element] == star) ++element;
  return element == pattern.size();
}

bool matches_name(std::string_view pattern, std::string_view name) {
  return matches_with_stars(pattern, name.size(), '*', [&](char wanted, std::size_t at) -> std::size_t {
    if (wanted != '?') return wanted == name[at] ? 1 : 0;
    return is_continuation_byte(name[at]) ? 0 : first_character(name.substr(at)).size;
  });
}

// A final `**` means every file below, so it needs a name after it.
std::vector<std::string_view> split_pattern(std::string_view pattern) {
  std::vector<std::string_view> parts = split_path(pattern);
  if (!parts.empty() && parts.back() == kAnyFolders) parts.emplace_back("*");
  return parts;
}

// Visits each folder at most once for each part of the pattern, and lists only those that a wildcard needs.
class GlobSearch {
 public:
  GlobSearch(Inputs& inputs, std::string_view pattern) : inputs_(inputs), parts_(split_pattern(pattern)) {}

  std::vector<std::string> run() {
    if (!parts_.empty()) pending_.emplace(0, "");
    while (!pending_.empty()) {
      const auto [part, folder] = std::move(pending_.extract(pending_.begin()).value());
      visit(part, folder);
    }
    return {files_.begin(), files_.end()};
  }

 private:
  void visit(std::size_t part, const std::string& folder) {
    const std::string_view wanted = parts_[part];
    const bool last = part + 1 == parts_.size();
    if (!is_glob(wanted)) {
      std::string path = join_path(folder, wanted);
      if (!last) {
        pending_.emplace(part + 1, std::move(path));
      } else if (inputs_.exists(path)) {
        files_.insert(std::move(path));
      }
      return;
    }
    if (wanted == kAnyFolders) pending_.emplace(part + 1, folder);
    for (const FolderEntry& entry : inputs_.list(folder)) {
      const bool hidden = entry.name.starts_with('.') && !wanted.starts_with('.');
      if (hidden || entry.is_folder == last || !matches_name(wanted, entry.name)) continue;
      if (last) {
        files_.insert(join_path(folder, entry.name));
      } else {
        pending_.emplace(wanted == kAnyFolders ? part : part + 1, join_path(folder, entry.name));
      }
    }
  }

  Inputs& inputs_;
  std::vector<std::string_view> parts_;
  // A visit adds only pairs that sort after its own, so taking the smallest never meets one twice.
  std::set<std::pair<std::size_t, std::string>> pending_;
  std::set<std::string> files_;
};

}  // namespace

bool matches_glob(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> names = split_path(path);
  return matches_with_stars(
      split_pattern(pattern), names.size(), kAnyFolders,
      [&](std::string_view wanted, std::size_t at) -> std::size_t { return matches_name(wanted, names[at]) ? 1 : 0; });
}

std::vector<std::string> Inputs::find_matches(std::string_view pattern) {
  return GlobSearch(*this, pattern).run();
}

std::vector<std::string> glob(Inputs& inputs, std::string_view pattern) {
  const std::optional<std::string> normal = normalize_path("", pattern);
  return normal ? inputs.find_matches(*normal) : std::vector<std::string>();
}

}  // namespace kiln::baker
