#include "cook/unique_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "import/import_nodes.hpp"

namespace kiln::baker {
namespace {

struct Pending {
  std::size_t index = 0;
  std::string stem;
  bool unnamed = false;
  bool repeated = false;
  NameHints hints;
};

std::string without_slashes(std::string_view text) {
  std::string result(text);
  std::ranges::replace(result, '/', '_');
  return result;
}

std::string stem_of(std::string_view name, std::string_view unnamed) {
  if (name.empty()) return std::string(unnamed);
  return name == "." ? "_" : without_slashes(name);
}

class Namer {
 public:
  explicit Namer(std::size_t count) : names_(count) {}

  bool give(std::size_t index, std::string name) {
    if (!taken_.insert(name).second) return false;
    names_[index] = std::move(name);
    return true;
  }

  // Each thing gets the name that `propose` has for it, if that is free and proposed for no other.
  void settle(std::vector<Pending>& pending, const std::function<std::string(const Pending&)>& propose) {
    std::vector<std::string> proposals;
    proposals.reserve(pending.size());
    std::unordered_map<std::string_view, std::size_t> counts;
    for (const Pending& thing : pending) ++counts[proposals.emplace_back(propose(thing))];
    for (std::size_t i = 0; i < pending.size(); ++i) {
      if (!proposals[i].empty() && counts[proposals[i]] == 1) give(pending[i].index, proposals[i]);
    }
    std::erase_if(pending, [&](const Pending& thing) { return !names_[thing.index].empty(); });
  }

  // Sorted by content first, so that only things that are alike in every way can swap numbers.
  void number(std::vector<Pending>& pending) {
    std::ranges::stable_sort(pending, {}, [](const Pending& thing) { return thing.hints.hashes.back(); });
    std::unordered_map<std::string_view, std::size_t> last_numbers;
    for (const Pending& thing : pending) {
      std::size_t& last = last_numbers[thing.stem];
      while (!give(thing.index, fmt::format("{}#{}", thing.stem, ++last))) {
      }
    }
  }

  std::vector<std::string> take() { return std::move(names_); }

 private:
  std::vector<std::string> names_;
  std::unordered_set<std::string> taken_;
};

void make_up_names(std::vector<Pending> pending, Namer& namer) {
  const std::size_t words = pending.front().hints.words.size();
  const std::size_t hashes = pending.front().hints.hashes.size();
  namer.settle(pending, [](const Pending& thing) { return thing.repeated || thing.unnamed ? "" : thing.stem; });
  for (std::size_t i = 0; i < words; ++i) {
    namer.settle(pending, [i](const Pending& thing) {
      const std::string& word = thing.hints.words[i];
      return word.empty() ? "" : fmt::format("{}#{}", thing.stem, without_slashes(word));
    });
  }
  namer.settle(pending, [](const Pending& thing) { return thing.repeated ? "" : thing.stem; });
  for (std::size_t i = 0; i < hashes; ++i) {
    namer.settle(pending, [i](const Pending& thing) {
      return fmt::format("{}#{:06x}", thing.stem, thing.hints.hashes[i] >> 40);
    });
  }
  namer.number(pending);
}

}  // namespace

std::vector<std::string> unique_names(std::span<const NameRequest> requests, std::string_view unnamed,
                                      const std::function<NameHints(std::size_t)>& hints_for) {
  Namer namer(requests.size());
  std::unordered_map<std::string_view, std::size_t> uses;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    ++uses[requests[i].name];
    if (!requests[i].chosen.empty()) namer.give(i, std::string(requests[i].chosen));
  }

  std::vector<Pending> pending;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const std::string_view name = requests[i].name;
    if (!requests[i].chosen.empty()) continue;
    if (is_valid_id(name) && uses[name] == 1 && namer.give(i, std::string(name))) continue;
    std::string stem = stem_of(name, unnamed);
    const bool repeated = uses[name] > 1 || uses.contains(stem);
    pending.push_back(
        {.index = i, .stem = std::move(stem), .unnamed = name.empty(), .repeated = repeated, .hints = hints_for(i)});
  }
  if (!pending.empty()) make_up_names(std::move(pending), namer);
  return namer.take();
}

}  // namespace kiln::baker
