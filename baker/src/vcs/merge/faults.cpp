#include "vcs/merge/faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "kiln/baker/spelling.hpp"
#include "vcs/merge/absences.hpp"
#include "vcs/merge/static_movers.hpp"

namespace kiln::baker::vcs {
namespace {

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
    check_needed_key(entities_.file(), "cell_size", "group");
    check_needed_key(entities_.file(), "relative_cells", "cell_size");
    if (!version_.is_result) {
      for (Slot& entity : entities_.all()) check_alone(entity);
      check_alone(entities_.file());
    } else {
      for (Slot* entity : entities_.differing()) check_alone(*entity);
    }
    for (Slot* entity : entities_.differing()) check_for_cycle(*entity);
    for (Slot& entity : entities_.all()) check_former_ids(entity);
    add_static_movers(entities_, version_, faults_);
    return std::move(faults_);
  }

 private:
  View view(const Slot& entity) const { return {entity, version_}; }
  std::string title(const Slot& entity) const { return entities_.title_of(entity); }
  Slot* parent_of(const Slot& entity) const { return entities_.parent_of(entity, version_); }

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

  const EntityList& entities_;
  Version version_;
  Absences absences_{entities_, version_};
  Absences in_ours_{entities_, {kOurs}};
  Absences in_base_{entities_, {kBase}};
  std::optional<std::map<const Slot*, std::vector<Slot*>>> new_children_;
  std::vector<const Slot*> walks_;  // the start of the first walk up that came by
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
