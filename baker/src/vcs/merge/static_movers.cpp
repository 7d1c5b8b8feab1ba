#include "vcs/merge/static_movers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "source/unicode.hpp"
#include "vcs/renames.hpp"

namespace kiln::baker::vcs {
namespace {

class MotionChecker {
 public:
  MotionChecker(const EntityList& entities, Version version, std::vector<Fault>& faults)
      : entities_(entities), version_(version), faults_(faults), is_static_(entities.all().size() + 1) {}

  void check_motion(Slot& entity) {
    const auto check = [&](const View& components, std::string_view inner_id) {
      components.each([&](std::string_view key, const View& component) {
        const std::string_view name = key.substr(key.starts_with("kiln.") ? 5 : 0);
        if (name.size() != 8 || (fold(name) != "velocity" && fold(name) != "animator") || !component.is_set()) return;
        std::vector<Evidence> evidence = {{&entity, {"components", key}}};
        if (!inner_id.empty()) evidence.front().path = {"overrides", inner_id, key};
        const View says = static_inside(entity, inner_id, nullptr);
        if (says ? says.text() != "true" : !is_static(entity)) return;
        static_inside(entity, inner_id, &evidence);
        if (!says) add_why_static(entity, evidence);
        const std::string sentence =
            fmt::format("together, the two sides would make {}{} static with {}",
                        inner_id.empty() ? "" : in_quotes(inner_id) + " in ", entities_.title_of(entity), name);
        faults_.push_back({sentence, sentence, std::move(evidence)});
      });
    };
    const View own = view(entity);
    check(own["components"], "");
    own["overrides"].each([&](std::string_view id, const View& override) { check(override, id); });
  }

 private:
  View view(const Slot& entity) const { return {entity, version_}; }

  // The nearest "$static" at or above an id in an instance.
  View static_inside(Slot& instance, std::string_view id, std::vector<Evidence>* evidence) {
    if (id.empty()) return {};
    const auto [settings, is_new] = static_overrides_.try_emplace(&instance);
    if (is_new) {
      view(instance)["overrides"].each([&by_id = settings->second](std::string_view key, const View& override) {
        if (const View says = override["$static"]) by_id.emplace(key, says);
      });
    }
    for (std::size_t end = id.size(); end != 0 && end != std::string_view::npos; end = id.rfind('/', end - 1)) {
      if (evidence != nullptr) evidence->push_back({&instance, {"overrides", id.substr(0, end), "$static"}});
      if (const auto found = settings->second.find(id.substr(0, end)); found != settings->second.end())
        return found->second;
    }
    return {};
  }

  // Its own setting, or that of its parent if that is inside an instance. Else it has that of next_above().
  View static_of(Slot& entity, std::vector<Evidence>* evidence) {
    if (evidence != nullptr) evidence->push_back({&entity, {"static"}});
    if (const View says = view(entity)["static"]; says || &entity == &entities_.file()) return says;
    if (evidence != nullptr) evidence->push_back({&entity, {"parent"}, true});
    const std::string_view parent = view(entity)["parent"].text();
    Slot* instance = entities_.parent_of(entity, version_);
    if (instance == nullptr) return static_inside(entities_.file(), parent, evidence);
    return static_inside(*instance, parent.substr(std::min(outermost_id(parent).size() + 1, parent.size())), evidence);
  }

  Slot* next_above(const Slot& entity) const {
    Slot* parent = entities_.parent_of(entity, version_);
    return &entity == &entities_.file() ? nullptr : parent != nullptr ? parent : &entities_.file();
  }

  bool is_static(Slot& entity) {
    std::vector<std::size_t> asked;
    bool answer = false;
    for (Slot* next = &entity; next != nullptr; next = next_above(*next)) {
      const std::optional<bool> known =
          std::exchange(is_static_[asked.emplace_back(entities_.number_of(*next))], false);
      const View says = static_of(*next, nullptr);
      answer = known.value_or(says.text() == "true");
      if (known || says) break;
    }
    for (const std::size_t number : asked) is_static_[number] = answer;
    return answer;
  }

  // Leaves out what an earlier fault has listed.
  void add_why_static(Slot& entity, std::vector<Evidence>& evidence) {
    Slot* next = &entity;
    while (next != nullptr && explained_.insert(next).second && !static_of(*next, &evidence)) next = next_above(*next);
  }

  const EntityList& entities_;
  Version version_;
  std::vector<Fault>& faults_;
  std::vector<std::optional<bool>> is_static_;
  std::map<const Slot*, std::map<std::string_view, View>> static_overrides_;
  std::set<const Slot*> explained_;
};

}  // namespace

void add_static_movers(const EntityList& entities, Version version, std::vector<Fault>& faults) {
  MotionChecker checker(entities, version, faults);
  for (Slot& entity : entities.all()) checker.check_motion(entity);
  checker.check_motion(entities.file());
}

}  // namespace kiln::baker::vcs
