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

class Splitter {
 public:
  explicit Splitter(Slot& file) : entities_(file) {}

  void run(std::span<const ContestedRename> contested) {
    for (const ContestedRename& rename : contested) {
      for (const std::string& id : rename.ids) {
        for (const Side winner : kSides) revert({entities_.find(id)}, winner, rename.sentence);
      }
    }
    while (mend_all()) {
    }
  }

 private:
  // Whether anything changed. An entity that comes back may refer to one that is gone, and so on down a long chain, so
  // those are followed without a look at all the others.
  bool mend_all() {
    mend({find_faults(entities_, {kOurs, true}), find_faults(entities_, {kTheirs, true})});
    const bool has_changed = !changed_.empty();
    while (!changed_.empty()) {
      std::vector<Slot*> changed = std::exchange(changed_, {});
      const auto number = [&](const Slot* entity) { return entities_.number_of(*entity); };
      std::ranges::sort(changed, {}, number);
      changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
      mend({find_faults_in(changed, entities_, {kOurs, true}), find_faults_in(changed, entities_, {kTheirs, true})});
    }
    return has_changed;
  }

  void mend(const std::array<std::vector<Fault>, 2>& faults) {
    for (const Side winner : kSides) {
      for (const Fault& fault : faults[winner]) {
        if (is_inherited(fault)) continue;
        for (const Evidence& evidence : fault.evidence) revert(evidence, winner, fault.sentence);
      }
    }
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
  void revert(const Evidence& evidence, Side winner, const std::string& cause) {
    const auto is_own = [winner](const Slot& slot) {
      return slot.combined == nullptr && same_meaning(slot.row[slot.takes[winner]], slot.row[winner], slot.role);
    };
    Slot* slot = evidence.entity;
    const bool goes_whole = slot == nullptr || (evidence.entity_depends_on_it && slot->row[winner] == nullptr);
    for (const std::string_view key : std::span(evidence.path).first(goes_whole ? 0 : evidence.path.size())) {
      if (slot == nullptr || (slot->combined == nullptr && slot->takes[winner] == winner) || !open_up(*slot)) break;
      const bool is_list = slot->item().value.kind() == JsonKind::Array;
      slot = is_list ? element_at(*slot->combined, evidence.address) : member_of(*slot->combined, key);
    }
    if (slot == nullptr || is_own(*slot)) return;
    slot->split(slot->clash);
    slot->causes.push_back(cause);
    changed_.push_back(evidence.entity);
  }

  static Slot* member_of(Combined& object, std::string_view key) {
    for (Slot& slot : std::span(object.slots).first(object.by_key.empty() ? object.slots.size() : 0)) {
      for (const Item* item : slot.row) {
        if (item != nullptr) object.by_key.emplace(item->key.text(), &slot);
      }
    }
    const auto found = object.by_key.find(key);
    return found != object.by_key.end() ? found->second : nullptr;
  }

  static Slot* element_at(Combined& list, const char* address) {
    for (Slot& slot : std::span(list.slots).first(list.by_address.empty() ? list.slots.size() : 0)) {
      for (const Item* item : slot.row) {
        if (item != nullptr) list.by_address.emplace(&item->value_text.back(), &slot);
      }
    }
    const auto found = list.by_address.lower_bound(address);
    return address != nullptr && found != list.by_address.end() ? found->second : nullptr;
  }

  EntityList entities_;
  std::vector<Slot*> changed_;
  std::optional<std::unordered_set<std::string>> inherited_;
};

}  // namespace

void split_inconsistent(Slot& file, std::span<const ContestedRename> contested) {
  if (file.combined != nullptr) Splitter(file).run(contested);
}

}  // namespace kiln::baker::vcs
