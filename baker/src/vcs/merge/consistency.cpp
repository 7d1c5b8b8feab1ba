// A fault in a result is mended by giving that result its own side's version of all the evidence. That may show
// another fault, but each round brings the results nearer to the two sides, so the rounds end.
#include "vcs/merge/consistency.hpp"

#include <algorithm>
#include <unordered_set>

#include "vcs/meaning.hpp"
#include "vcs/merge/combine.hpp"
#include "vcs/merge/faults.hpp"

namespace kiln::baker::vcs {
namespace {

// After so many, which only a long chain of faults takes, every entity that differs is a conflict.
constexpr int kMostRounds = 32;

class Splitter {
 public:
  explicit Splitter(Slot& file) : entities_(file) {}

  void run(std::span<const ContestedRename> contested) {
    for (const ContestedRename& rename : contested) {
      for (const std::string& id : rename.ids) {
        for (const Side winner : kSides) revert({entities_.find(id)}, winner, rename.sentence);
      }
    }
    for (int round = 0; round < kMostRounds; ++round) {
      if (!mend_faults()) return;
    }
    for (Slot* entity : std::span(entities_.differing()).subspan(1)) {
      for (const Side winner : kSides) revert({entity}, winner, "too many other conflicts depend on each other");
    }
    mend_faults();
  }

 private:
  // Whether anything changed.
  bool mend_faults() {
    const std::array faults = {find_faults(entities_, {kOurs, true}), find_faults(entities_, {kTheirs, true})};
    bool has_changed = false;
    for (const Side winner : kSides) {
      for (const Fault& fault : faults[winner]) {
        if (is_inherited(fault)) continue;
        for (const Evidence& evidence : fault.evidence) has_changed |= revert(evidence, winner, fault.sentence);
      }
    }
    return has_changed;
  }

  bool is_inherited(const Fault& fault) {
    if (!inherited_) {
      inherited_.emplace();
      for (const Side side : kSides) {
        for (Fault& known : find_faults(entities_, {side})) inherited_->insert(std::move(known.identity));
      }
    }
    return inherited_->contains(fault.identity);
  }

  // Splits the smallest slot that holds the evidence, unless that result already has its own side's version.
  bool revert(const Evidence& evidence, Side winner, const std::string& cause) {
    const auto is_own = [winner](const Slot& slot) {
      return slot.combined == nullptr && same_meaning(slot.row[slot.takes[winner]], slot.row[winner], slot.role);
    };
    Slot* slot = evidence.entity;
    if (slot == nullptr) return false;
    const bool goes_whole = evidence.entity_depends_on_it && slot->row[winner] == nullptr;
    for (const std::string_view key : std::span(evidence.path).first(goes_whole ? 0 : evidence.path.size())) {
      if (is_own(*slot) || !open_up(*slot)) break;
      slot = member_of(*slot, key);
      if (slot == nullptr) return false;
    }
    if (is_own(*slot)) return false;
    slot->split(slot->clash);
    slot->causes.push_back(cause);
    return true;
  }

  static Slot* member_of(Slot& object, std::string_view key) {
    const auto has_key = [key](const Item* item) { return item != nullptr && item->key.text() == key; };
    const auto found = std::ranges::find_if(object.combined->slots,
                                            [&](const Slot& slot) { return std::ranges::any_of(slot.row, has_key); });
    return found != object.combined->slots.end() ? &*found : nullptr;
  }

  EntityList entities_;
  std::optional<std::unordered_set<std::string>> inherited_;
};

}  // namespace

void split_inconsistent(Slot& file, std::span<const ContestedRename> contested) {
  if (file.combined != nullptr) Splitter(file).run(contested);
}

}  // namespace kiln::baker::vcs
