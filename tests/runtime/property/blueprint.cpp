#include "blueprint.hpp"

#include <fmt/format.h>

namespace kiln::test {
namespace {

Entity reference_to(std::size_t position) {
  return {static_cast<std::uint32_t>(position), 1};
}

std::string element_json(const Kind& kind, Element element) {
  std::string text;
  if (kind.is_shared()) {
    text = fmt::format(R"("{}": "{}",)", kind.number_field, std::array{"Ally", "Neutral", "Enemy"}[element.number]);
  } else if (!kind.number_field.empty()) {
    text = fmt::format(R"("{}": {},)", kind.number_field, element.number);
  }
  if (element.target) text += fmt::format(R"("{}": "e{}",)", kind.target_field, element.target.index);
  return text;
}

std::string component_json(const Kind& kind, const Held& held) {
  std::string text = held.enabled ? "" : R"("$enabled": false,)";
  if (kind.is_buffer()) text += R"("$elements": [)";
  for (const Element& element : held.value) {
    text += kind.is_buffer() ? fmt::format("{{{}}},", element_json(kind, element)) : element_json(kind, element);
  }
  return fmt::format(R"("{}": {{{}{}}},)", kind.layout->name, text, kind.is_buffer() ? "]" : "");
}

}  // namespace

Blueprint Blueprint::scene(Dice& dice) {
  Blueprint blueprint;
  blueprint.add_batch(dice, 6, "global", 0, 0);
  blueprint.add_batch(dice, 12, "global", 0, 6);
  blueprint.add_batch(dice, 8, "global", 6, 12);
  blueprint.add_batch(dice, 60 + dice.below(20), "global", 0, 0);  // around one word of bits
  blueprint.add_batch(dice, 20, "yard", 0, 0);
  blueprint.add_batch(dice, 10, "cellar", 0, 0);
  blueprint.fill_values(dice);
  return blueprint;
}

Blueprint Blueprint::prefab(Dice& dice) {
  Blueprint blueprint;
  blueprint.add_batch(dice, 1, "global", 0, 0);
  blueprint.add_batch(dice, 2, "global", 0, 1);
  blueprint.add_batch(dice, 1, "global", 1, 2);
  blueprint.fill_values(dice);
  return blueprint;
}

// The entities of a batch have the same components, but for a few that are disabled. Those are nobody's parent.
void Blueprint::add_batch(Dice& dice, int count, const std::string& section, std::size_t first_parent,
                          std::size_t parents) {
  Record record = {.section = section};
  for (const Kind* kind : kinds().authored) {
    if (dice.one_in(kind->layout->cleanup ? 5 : 2)) record.components[kind] = {};
  }
  for (int number = 0; number < count; ++number) {
    record.id = fmt::format("e{}", records_.size());
    Record& added = records_.emplace_back(record);
    if (count >= 20 && dice.one_in(12)) added.components[kinds().disabled].value = kinds().disabled->defaults;
    if (section == "cellar") added.components[kinds().linked_to].value = {{.target = reference_to(dice.below(6))}};
    if (parents == 0) continue;
    const std::size_t parent = first_parent + dice.below(parents);
    added.components[kinds().parent].value = {{.target = reference_to(parent)}};
    for (Record* placed : {&added, &records_[parent]}) {
      for (const Kind* kind : {kinds().transform, kinds().world_transform})
        placed->components[kind].value = kind->defaults;
    }
  }
}

void Blueprint::fill_values(Dice& dice) {
  for (Record& record : records_) {
    const auto any_target = [&] {
      const std::size_t position = dice.below(records_.size());
      const std::string& section = records_[position].section;
      return section == "global" || section == record.section ? reference_to(position) : Entity();
    };
    for (const Kind* kind : kinds().authored) {
      if (record.has(kind))
        record.components[kind] = {dice.value(*kind, any_target), !kind->layout->enableable || !dice.one_in(3)};
    }
  }
}

std::string Blueprint::to_json() const {
  std::string entities;
  for (const Record& record : records_) {
    entities += fmt::format(R"("{}": {{)", record.id);
    if (record.section != "global") entities += fmt::format(R"("section": "{}",)", record.section);
    if (record.has(kinds().parent)) entities += fmt::format(R"("parent": "e{}",)", record.target(kinds().parent).index);
    if (record.has(kinds().disabled)) entities += R"("enabled": false,)";
    entities += R"("components": {)";
    for (const auto& [kind, held] : record.components) {
      const bool derived = kind == kinds().parent || kind == kinds().disabled || kind == kinds().world_transform;
      if (!derived) entities += component_json(*kind, held);
    }
    entities += "}},\n";
  }
  return fmt::format(R"({{"kiln": 1, "entities": {{{}}}}})", entities);
}

std::vector<Entity> Blueprint::copy_to(Model& model, std::optional<Instance> instance,
                                       const std::function<Entity(std::string_view id)>& find) const {
  std::vector<Entity> handles;
  handles.reserve(records_.size());
  for (const Record& record : records_) handles.push_back(find(record.id));
  for (std::size_t position = 0; position < records_.size(); ++position) {
    Record record = records_[position];
    record.instance = instance;
    if (!instance) record.section.clear();
    for (auto& [kind, held] : record.components) {
      for (Element& element : held.value) {
        if (element.target) element.target = handles[element.target.index];
      }
    }
    model.insert(handles[position], std::move(record));
  }
  return handles;
}

}  // namespace kiln::test
