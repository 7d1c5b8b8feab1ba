#include "projects/plain_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>
#include <span>

#include "bakery.hpp"
#include "kiln/components.hpp"
#include "kiln/hash.hpp"
#include "kiln/world.hpp"
#include "plain_components.hpp"
#include "projects/source_files.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kPlainInLayer = 4000;

// Its numbers are as random as a real level's, so that they are no easier to parse or to compress.
PlainEntity plain_entity(std::size_t number, PlainScene::Sections sections) {
  std::uint64_t random = checksum(std::as_bytes(std::span(&number, 1)));
  const auto draw = [&](std::uint64_t limit) { return std::exchange(random, random / limit) % limit; };
  const auto hundredths = [&](std::size_t from, std::uint64_t limit) {
    return static_cast<float>(static_cast<double>(from * 100 + draw(limit * 100)) / 100);
  };
  const std::size_t cell = number / kPlainInLayer * 4 + number % 4;
  PlainEntity entity{static_cast<std::int32_t>(draw(1000)),
                     static_cast<std::int32_t>(draw(20)),
                     static_cast<std::int32_t>(draw(2)),
                     {hundredths(cell % 32 * 64, 64), hundredths(0, 30), hundredths(cell / 32 * 64, 64)}};
  if (sections == PlainScene::Sections::Cells) {
    entity.heading = {0, static_cast<float>(draw(360)), 0};
  } else {
    entity.heading = {hundredths(0, 2), 0, hundredths(0, 2)};
  }
  return entity;
}

void write_plain_entities(const PlainScene& scene, std::size_t first, std::size_t end, std::string_view settings,
                          const std::filesystem::path& path) {
  const bool has_cells = scene.sections == PlainScene::Sections::Cells;
  std::ofstream file(path);
  file << R"({"kiln": 1, )" << settings << R"("entities": {)";
  for (std::size_t number = first; number < end; ++number) {
    const PlainEntity entity = plain_entity(number, scene.sections);
    file << fmt::format(R"({}  "{}": {{"components": {{"Health": {{"hp": {}, "armor": {}}}, "Team": {{"side": "{}"}}, )"
                        R"("{}": {{"position": [{}], "{}": [{}]}}}}}})",
                        number == first ? "\n" : ",\n", id_of(number), entity.hp, entity.armor,
                        entity.is_enemy != 0 ? "Enemy" : "Ally", has_cells ? "Transform" : "Spot",
                        fmt::join(entity.position, ", "), has_cells ? "euler" : "drift",
                        fmt::join(entity.heading, ", "));
  }
  if (!(file << "\n}}\n" << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace

double PlainEntity::digest() const {
  return static_cast<double>(checksum(std::as_bytes(std::span(this, 1))) >> 40);
}

std::string PlainScene::name() const {
  return fmt::format("{}_{}", sections == Sections::Cells ? "cells" : "section",
                     files == Files::One ? "file" : "layers");
}

std::vector<std::filesystem::path> PlainScene::sources(const std::filesystem::path& project) const {
  if (files == Files::One) return {project / kScene};
  std::vector<std::filesystem::path> layers;
  while (layers.size() * kPlainInLayer < entities)
    layers.push_back(project / fmt::format("l{:05}.layer.json", layers.size()));
  return layers;
}

void PlainScene::write(const std::filesystem::path& project) const {
  std::filesystem::create_directories(project);
  std::filesystem::copy(KILN_PLAIN_SCHEMA, project);
  const std::string_view settings = sections == Sections::Cells ? R"("cell_size": 64, )" : "";
  if (files == Files::One) return write_plain_entities(*this, 0, entities, settings, project / kScene);
  write_source(project / kScene, fmt::format(R"({{"kiln": 1, {}"include": ["*.layer.json"]}})", settings));
  std::size_t first = 0;
  for (const std::filesystem::path& layer : sources(project)) {
    write_plain_entities(*this, first, std::min(first + kPlainInLayer, entities), "", layer);
    first += kPlainInLayer;
  }
}

double PlainScene::digest() const {
  double sum = 0;
  for (std::size_t number = 0; number < entities; ++number) sum += plain_entity(number, sections).digest();
  return sum;
}

double PlainScene::digest_baked(const std::filesystem::path& output) const {
  World world;
  check(world.load(check(Content::open(output.string())), kScene));
  double sum = 0;
  const auto add = [&](const plain::Health& health, const plain::Team& team, Vec3 at, Vec3 heading) {
    const std::int32_t is_enemy = team.side == plain::Side::Enemy ? 1 : 0;
    sum +=
        PlainEntity{health.hp, health.armor, is_enemy, {at.x, at.y, at.z}, {heading.x, heading.y, heading.z}}.digest();
  };
  if (sections == Sections::One) {
    check(world.each([&](const plain::Health& health, const plain::Team& team, const plain::Spot& spot) {
      add(health, team, spot.position, spot.drift);
    }));
  } else {
    check(world.each(
        [&](const plain::Health& health, const plain::Team& team, const Transform& local, const WorldTransform& at) {
          const double yaw = std::atan2(local.rotation.y, local.rotation.w) * 360 / std::numbers::pi;
          add(health, team, at.position, {0, static_cast<float>(std::round(yaw)), 0});
        }));
  }
  return sum;
}

}  // namespace kiln::bench
