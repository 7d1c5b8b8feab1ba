#include "stream/wish_list.hpp"

#include "base/text.hpp"

namespace kiln::detail {

ViewerId WishList::add_viewer(const Viewer& viewer) {
  return wishes_.viewers.emplace_back(ViewerWish{{++last_viewer_}, viewer, ++wishes_.version}).id;
}

void WishList::remove_viewer(ViewerId id) {
  if (std::erase_if(wishes_.viewers, [&](const ViewerWish& wish) { return wish.id == id; }) != 0) edit_terms();
}

void WishList::set_group(Instance instance, std::string_view group, bool is_on) {
  Groups& groups = wishes_.terms.scenes.at(instance.id).groups;
  if (groups.contains(group) == is_on) return;
  edit_terms();
  if (is_on) {
    groups.emplace(group);
    return;
  }
  groups.erase(groups.find(group));
  retracted_[concat({"@", group})] = wishes_.version;
}

void WishList::set_request(Instance instance, std::string_view section, std::optional<int> priority) {
  auto& requests = wishes_.terms.scenes.at(instance.id).requests;
  const auto known = requests.find(section);
  if ((known != requests.end() ? std::optional(known->second) : std::nullopt) == priority) return;
  edit_terms();
  if (priority) {
    requests[std::string(section)] = *priority;
    return;
  }
  requests.erase(known);
  retracted_[std::string(section)] = wishes_.version;
}

bool WishList::may_be_retracted(const Task& task) const {
  return !retracted_.empty() && (retracted_.contains(std::string(text_of(task.entry->name()))) ||
                                 retracted_.contains(concat({"@", text_of(task.entry->group())})));
}

void WishList::note_planned(std::uint64_t version) {
  std::erase_if(retracted_, [&](const auto& entry) { return entry.second <= version; });
}

}  // namespace kiln::detail
