#include "vcs/merge/faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "kiln/baker/spelling.hpp"
#include "source/unicode.hpp"
#include "vcs/renames.hpp"

namespace kiln::baker::vcs {
namespace {

std::string title_of(std::string_view id) {
  return id == "." ? "the prefab's root" : in_quotes(id);
}

// Why a version has no entity of some id, if the file shows that.
class Absences {
 public:
  Absences(const EntityList& entities, Version version) : entities_(entities), version_(version) {}

  std::optional<Evidence> of(std::string_view id) {
    const std::string_view outer = outermost_id(id);
    Slot* entity = entities_.find(outer);
    if (entity == nullptr) return id != "." && is_variant_ ? inside(entities_.file(), id) : std::nullopt;
    if (!View(*entity, version_)) return Evidence{entity};
    return outer.size() == id.size() ? std::nullopt : inside(*entity, id.substr(outer.size() + 1));
  }

  std::optional<Evidence> inside(Slot& instance, std::string_view id) {
    const View view(instance, version_);
    if (!view["from"]) return Evidence{&instance, {"from"}};
    const auto [removed, is_new] = removed_.try_emplace(&instance);
    if (is_new) {
      view["overrides"].each([&ids = removed->second](std::string_view key, const View& override) {
        if (override.is(JsonKind::Null)) ids.insert(key);
      });
    }
    for (std::size_t end = 0; end != std::string_view::npos;) {
      end = id.find('/', end + 1);
      if (removed->second.contains(id.substr(0, end))) return Evidence{&instance, {"overrides", id.substr(0, end)}};
    }
    return std::nullopt;
  }

 private:
  const EntityList& entities_;
  Version version_;
  bool is_variant_ = View(entities_.file(), {kOurs})["from"] || View(entities_.file(), {kTheirs})["from"];
  std::map<const Slot*, std::set<std::string_view>> removed_;
};

class FaultFinder {
 public:
  FaultFinder(const EntityList& entities, Version version) : entities_(entities), version_(version) {}

  std::vector<Fault> run(std::span<Slot* const> some) && {
    for (Slot* entity : some) check_alone(*entity);
    return std::move(faults_);
  }

  // In a result, an entity that is the same on both sides refers only to what both have.
  std::vector<Fault> run() && {
    walks_.resize(entities_.all().size() + 1);
    is_static_.resize(walks_.size());
    check_needed_key(entities_.file(), "cell_size", "group");
    check_needed_key(entities_.file(), "relative_cells", "cell_size");
    if (!version_.is_result) {
      for (Slot& entity : entities_.all()) check_alone(entity);
      check_alone(entities_.file());
    } else {
      for (Slot* entity : entities_.differing()) check_alone(*entity);
    }
    for (Slot* entity : entities_.differing()) check_for_cycle(*entity);
    for (Slot& entity : entities_.all()) {
      check_former_ids(entity);
      check_motion(entity);
    }
    check_motion(entities_.file());
    return std::move(faults_);
  }

 private:
  View view(const Slot& entity) const { return {entity, version_}; }
  std::string title(const Slot& entity) const { return title_of(entities_.id_of(entity)); }

  void add(std::string sentence, std::vector<Evidence> evidence) {
    faults_.push_back({sentence, std::move(sentence), std::move(evidence)});
  }

  void check_needed_key(Slot& owner, std::string_view key, std::string_view needed) {
    if (!view(owner)[key] || view(owner)[needed]) return;
    const Side remover = View(owner, {kOurs})[needed] ? kTheirs : kOurs;
    const bool is_setting = key != "overrides";
    add(fmt::format("{} removes \"{}\"{}, but {} has \"{}\" that {} it", name_of(remover), needed,
                    is_setting ? "" : " of " + title(owner), name_of(other(remover)), key,
                    is_setting ? "needs" : "need"),
        {{&owner, {key}}, {&owner, {needed}}});
  }

  void check_alone(Slot& entity) {
    const View own = view(entity);
    check_needed_key(entity, "overrides", "from");
    if (own["section"] && own["parent"].is_set()) {
      add(fmt::format("one side gives {} a parent and the other a \"section\", which only a root can have",
                      title(entity)),
          {{&entity, {"section"}}, {&entity, {"parent"}}});
    }
    each_mention(own, [&](const Mention& mention) { check_mention(entity, mention); });
    if (!own["from"]) return;
    own["overrides"].each([&](std::string_view id, const View& override) {
      const std::size_t slash = id.rfind('/');
      if (slash == std::string_view::npos || !override.is_set()) return;
      std::optional<Evidence> absence = absences_.inside(entity, id.substr(0, slash));
      if (!absence) return;
      const Side remover = in_ours_.inside(entity, id.substr(0, slash)) ? kOurs : kTheirs;
      std::string sentence =
          fmt::format("{} removes {} from {}, but {} overrides {}", name_of(remover), in_quotes(absence->path.back()),
                      title(entity), name_of(other(remover)), in_quotes(id));
      add(std::move(sentence), {*std::move(absence), {&entity, {"overrides", id}}});
    });
  }

  // The identity leaves out the holder. A side that keeps such a string has moved the entity to another layer, or
  // knows that the field is no reference.
  void check_mention(Slot& holder, const Mention& mention) {
    const std::string_view id = mention.string.text();
    std::optional<Evidence> absence = absences_.of(id);
    if (!absence) return;
    const bool is_parent = mention.path.front() == "parent";
    const bool lacks_from = !absence->path.empty() && absence->path.front() == "from";
    if (lacks_from && absence->entity == &entities_.file() && !is_parent) return;  // any string would do
    const Side remover = in_ours_.of(id) ? kOurs : kTheirs;
    const std::string removal = lacks_from ? fmt::format("removes the \"from\" that brings {}", in_quotes(id))
                                           : (in_base_.of(id) ? "does not have " : "deletes ") + in_quotes(id);
    const bool was_child = View(holder, {kBase})["parent"].text() == id;
    const std::string use = is_parent
                                ? fmt::format("{} {} under it", was_child ? "keeps" : "puts", title(holder))
                                : fmt::format("refers to it in {} of {}", in_quotes(mention.field()), title(holder));
    faults_.push_back(
        {fmt::format("{} {}", in_quotes(mention.field()), id),
         fmt::format("{} {}, but {} {}", name_of(remover), removal, name_of(other(remover)), use),
         {*std::move(absence),
          {&holder, {mention.path.begin(), mention.path.end()}, is_parent, token_of(mention.string).data()}}});
    if (is_parent && version_.is_result) add_new_descendants(holder, faults_.back().evidence);
  }

  // They would otherwise be found one generation in each round.
  void add_new_descendants(Slot& root, std::vector<Evidence>& evidence) {
    const auto is_new = [&](const Slot& entity) { return entity.row[version_.side] == nullptr; };
    if (!is_new(root)) return;
    if (!new_children_) {
      new_children_.emplace();
      for (Slot* entity : entities_.differing()) {
        if (is_new(*entity)) (*new_children_)[parent_of(*entity)].push_back(entity);
      }
    }
    for (std::vector<Slot*> left = {&root}; !left.empty();) {
      const std::vector<Slot*> children = std::exchange((*new_children_)[left.back()], {});
      left.pop_back();
      for (Slot* child : children) evidence.push_back({left.emplace_back(child)});
    }
  }

  // Null if it has none in this file.
  Slot* parent_of(const Slot& entity) const {
    const View parent = view(entity)["parent"];
    return parent.is(JsonKind::String) ? entities_.find(outermost_id(parent.text())) : nullptr;
  }

  void check_for_cycle(Slot& start) {
    constexpr std::size_t kMostListed = 6;
    const auto walk_of = [&](const Slot* entity) -> const Slot*& { return walks_[entities_.number_of(*entity)]; };
    Slot* entity = &start;
    if (walk_of(entity) != nullptr) return;
    for (; entity != nullptr && walk_of(entity) == nullptr; entity = parent_of(*entity)) walk_of(entity) = &start;
    if (entity == nullptr || walk_of(entity) != &start) return;

    std::vector<Evidence> cycle;
    for (Slot* member = entity; cycle.empty() || member != entity; member = parent_of(*member))
      cycle.push_back({member, {"parent"}, true});
    std::ranges::rotate(cycle,
                        std::ranges::min_element(cycle, {}, [&](auto& one) { return entities_.id_of(*one.entity); }));
    std::string chain;
    for (const Evidence& member : std::span(cycle).first(std::min(cycle.size(), kMostListed)))
      chain += title(*member.entity) + " under ";
    chain += (cycle.size() > kMostListed ? "... under " : "") + title(*cycle.front().entity);
    add("together, the two sides would make a cycle of parents: " + chain, std::move(cycle));
  }

  void check_former_ids(Slot& entity) {
    const auto claim = [&](std::string_view /*key*/, const View& former) {
      Slot* living = entities_.find(former.text());
      if (living != nullptr && view(*living)) {
        add(fmt::format("one side has an entity {}, which the other gives as a former id of {}", title(*living),
                        title(entity)),
            {{living}, {&entity, {"renamed_from"}, true}});
      } else if (Slot* rival = heirs_.try_emplace(former.text(), &entity).first->second; rival != &entity) {
        const auto [first, second] = std::minmax({title(*rival), title(entity)});
        add(fmt::format("one side renames {} to {}, and the other to {}", in_quotes(former.text()), first, second),
            {{rival, {"renamed_from"}, true}, {&entity, {"renamed_from"}, true}});
      }
    };
    const View former_ids = view(entity)["renamed_from"];
    former_ids.is(JsonKind::String) ? claim("", former_ids) : former_ids.each(claim);
  }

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
        add(fmt::format("together, the two sides would make {}{} static with {}",
                        inner_id.empty() ? "" : in_quotes(inner_id) + " in ", title(entity), name),
            std::move(evidence));
      });
    };
    const View own = view(entity);
    check(own["components"], "");
    own["overrides"].each([&](std::string_view id, const View& override) { check(override, id); });
  }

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
    Slot* instance = parent_of(entity);
    if (instance == nullptr) return static_inside(entities_.file(), parent, evidence);
    return static_inside(*instance, parent.substr(std::min(outermost_id(parent).size() + 1, parent.size())), evidence);
  }

  Slot* next_above(const Slot& entity) const {
    Slot* parent = parent_of(entity);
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
  Absences absences_{entities_, version_};
  Absences in_ours_{entities_, {kOurs}};
  Absences in_base_{entities_, {kBase}};
  std::optional<std::map<const Slot*, std::vector<Slot*>>> new_children_;
  std::vector<const Slot*> walks_;  // the start of the first walk up that came by
  std::vector<std::optional<bool>> is_static_;
  std::map<const Slot*, std::map<std::string_view, View>> static_overrides_;
  std::set<const Slot*> explained_;
  std::unordered_map<std::string_view, Slot*> heirs_;
  std::vector<Fault> faults_;
};

}  // namespace

std::vector<Fault> find_faults(const EntityList& entities, Version version) {
  return FaultFinder(entities, version).run();
}

std::vector<Fault> find_faults_in(std::span<Slot* const> some, const EntityList& entities, Version version) {
  return FaultFinder(entities, version).run(some);
}

}  // namespace kiln::baker::vcs
