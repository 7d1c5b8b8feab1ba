#include <initializer_list>
#include <utility>

#include "base/json_string.hpp"
#include "base/text.hpp"
#include "kiln/worksheet.hpp"

namespace kiln {
namespace detail {
namespace {

// A value, as its text.
struct JsonText {
  JsonText(std::uint64_t number) : text(std::to_string(number)) {}
  JsonText(std::uint32_t number) : text(std::to_string(number)) {}
  JsonText(bool value) : text(value ? "true" : "false") {}
  JsonText(std::string_view value) : text(json_string(value)) {}
  JsonText(const std::string& value) : text(json_string(value)) {}

  template <class Item>
  JsonText(const std::vector<Item>& items, std::string (*write)(const Item&)) : text("[") {
    for (const Item& item : items) text += concat({&item == items.data() ? "" : ", ", write(item)});
    text += ']';
  }

  std::string text;
};

std::string json_object(std::initializer_list<std::pair<std::string_view, JsonText>> members) {
  std::string json;
  for (const auto& [key, value] : members) json += concat({json.empty() ? "{\"" : ", \"", key, "\": ", value.text});
  return json + '}';
}

std::string use_json(const Worksheet::Use& use) {
  constexpr std::string_view kActors[] = {"system", "built_in_system", "commands", "outside"};
  return json_object({{"actor", kActors[static_cast<int>(use.actor)]},
                      {"system", use.system},
                      {"selects", use.selects},
                      {"reads", use.reads},
                      {"writes", use.writes},
                      {"rows", use.rows},
                      {"lookups", use.lookups},
                      {"write_runs", use.write_runs},
                      {"changed", use.changed},
                      {"added", use.added},
                      {"removed", use.removed}});
}

std::string field_json(const Worksheet::Field& field) {
  return json_object({{"name", field.name}, {"size", field.size}, {"changed", field.changed}});
}

std::string component_json(const Worksheet::Component& component) {
  constexpr std::string_view kStorages[] = {"per_entity", "shared", "buffer"};
  return json_object({{"name", component.name},
                      {"size", component.size},
                      {"storage", kStorages[static_cast<int>(component.storage)]},
                      {"soa", component.soa},
                      {"enableable", component.enableable},
                      {"entities", component.entities},
                      {"chunks", component.chunks},
                      {"bytes", component.bytes},
                      {"accesses", component.accesses()},
                      {"fields", {component.fields, field_json}},
                      {"uses", {component.uses, use_json}}});
}

std::string advice_json(const Worksheet::Advice& advice) {
  constexpr std::string_view kKinds[] = {"make_blob", "split_hot_from_cold", "splits_chunks", "never_writes"};
  return json_object({{"kind", kKinds[static_cast<int>(advice.kind)]},
                      {"component", advice.component},
                      {"system", advice.system},
                      {"evidence", advice.evidence},
                      {"remedy", advice.remedy}});
}

}  // namespace
}  // namespace detail

std::string Worksheet::to_json() const {
  return detail::json_object({{"frames", frames},
                              {"entities", entities},
                              {"chunks", chunks},
                              {"saw_game_systems", saw_game_systems},
                              {"components", {components, detail::component_json}},
                              {"advice", {advice, detail::advice_json}}}) +
         '\n';
}

}  // namespace kiln
