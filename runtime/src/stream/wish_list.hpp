// What the game has asked its streamer for, as the game's thread keeps it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "stream/mailbox.hpp"

namespace kiln::detail {

// Among wishes or reports, whose ids ascend. Null if there is none.
template <class Viewers>
auto* find_viewer(Viewers& viewers, ViewerId id) {
  const auto found = std::ranges::lower_bound(viewers, id.id, {}, [](const auto& viewer) { return viewer.id.id; });
  return found != viewers.end() && found->id == id ? &*found : nullptr;
}

class WishList {
 public:
  const Wishes& wishes() const { return wishes_; }
  const Terms& terms() const { return wishes_.terms; }
  Terms& edit_terms() {
    wishes_.terms.version = ++wishes_.version;
    return wishes_.terms;
  }

  ViewerId add_viewer(const Viewer& viewer);
  void remove_viewer(ViewerId id);

  // `edit` gives whether it has changed anything.
  template <class Edit>
  void edit_viewer(ViewerId id, const Edit& edit) {
    ViewerWish* wish = find_viewer(wishes_.viewers, id);
    if (wish != nullptr && edit(wish->viewer)) wish->version = ++wishes_.version;
  }

  // These are for an instance that is among the terms. No priority ends a request.
  void set_group(Instance instance, std::string_view group, bool is_on);
  void set_request(Instance instance, std::string_view section, std::optional<int> priority);

  // Whether its request or its group has ended, and the planner has yet to see that.
  bool may_be_retracted(const Task& task) const;
  void note_planned(std::uint64_t version);

 private:
  Wishes wishes_;
  std::map<std::string, std::uint64_t> retracted_;  // sections, and groups after an @, with the version that did it
  std::uint32_t last_viewer_ = 0;
};

}  // namespace kiln::detail
