#include "json_peers.hpp"

#include <simdjson.h>

#include <nlohmann/json.hpp>

#include "projects/plain_scene.hpp"

namespace kiln::bench {
namespace {

double digest_parsed(const nlohmann::json& components) {
  const bool has_transform = components.contains("Transform");
  const nlohmann::json& place = components.at(has_transform ? "Transform" : "Spot");
  const nlohmann::json& health = components.at("Health");
  return PlainEntity{health.at("hp"), health.at("armor"), components.at("Team").at("side") == "Enemy" ? 1 : 0,
                     place.at("position"), place.at(has_transform ? "euler" : "drift")}
      .digest();
}

double digest_parsed(simdjson::dom::object components) {
  const auto whole = [](simdjson::dom::element number) { return static_cast<std::int32_t>(std::int64_t(number)); };
  const auto three = [](simdjson::dom::array numbers) {
    std::array<float, 3> floats{};
    for (std::size_t axis = 0; axis < 3; ++axis) floats[axis] = static_cast<float>(double(numbers.at(axis)));
    return floats;
  };
  const bool has_transform = components["Transform"].error() == simdjson::SUCCESS;
  const simdjson::dom::object place = components[has_transform ? "Transform" : "Spot"];
  return PlainEntity{whole(components["Health"]["hp"]), whole(components["Health"]["armor"]),
                     std::string_view(components["Team"]["side"]) == "Enemy" ? 1 : 0, three(place["position"]),
                     three(place[has_transform ? "euler" : "drift"])}
      .digest();
}

}  // namespace

Sample parse_with_nlohmann(std::span<const std::filesystem::path> files) {
  Sample sample;
  for (const std::filesystem::path& file : files) {
    const simdjson::padded_string text = simdjson::padded_string::load(file.string());
    nlohmann::json root;
    sample.cost += seconds_for([&] { root = nlohmann::json::parse(text.data(), text.data() + text.size()); });
    for (const nlohmann::json& entity : root.at("entities")) sample.result += digest_parsed(entity.at("components"));
  }
  return sample;
}

namespace {

Sample parse_with(simdjson::dom::parser& parser, std::span<const std::filesystem::path> files) {
  Sample sample;
  for (const std::filesystem::path& file : files) {
    const simdjson::padded_string text = simdjson::padded_string::load(file.string());
    simdjson::dom::element root;
    sample.cost += seconds_for([&] { root = parser.parse(text); });
    for (const simdjson::dom::key_value_pair entity : simdjson::dom::object(root["entities"]))
      sample.result += digest_parsed(simdjson::dom::object(entity.value["components"]));
  }
  return sample;
}

}  // namespace

Sample parse_with_simdjson(std::span<const std::filesystem::path> files) {
  simdjson::dom::parser parser;
  return parse_with(parser, files);
}

Sample parse_again_with_simdjson(std::span<const std::filesystem::path> files) {
  simdjson::dom::parser parser;
  parse_with(parser, files.first(1));
  return parse_with(parser, files);
}

}  // namespace kiln::bench
