#include "plain_dump.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace kiln::bench {
namespace {

char* write_drifter(char* out, const Drifter& drifter) {
  const auto& [position, rotation, scale] = drifter.transform;
  const auto& [x_axis, y_axis, z_axis, place] = drifter.world;
  out = fmt::format_to(out, FMT_COMPILE(R"({{"id": "{}", "section": "global", "position": [{}, {}, {}], )"), drifter.id,
                       place.x, place.y, place.z);
  out = fmt::format_to(out, FMT_COMPILE(R"("components": {{"Transform": {{"position": [{}, {}, {}], )"), position.x,
                       position.y, position.z);
  out = fmt::format_to(out, FMT_COMPILE(R"("rotation": [{}, {}, {}, {}], "scale": [{}, {}, {}]}}, )"), rotation.x,
                       rotation.y, rotation.z, rotation.w, scale.x, scale.y, scale.z);
  if (drifter.velocity) {
    const auto& [linear, angular] = *drifter.velocity;
    out = fmt::format_to(out, FMT_COMPILE(R"("Velocity": {{"linear": [{}, {}, {}], "angular": [{}, {}, {}]}}, )"),
                         linear.x, linear.y, linear.z, angular.x, angular.y, angular.z);
  }
  out = fmt::format_to(out, FMT_COMPILE(R"("WorldTransform": {{"x_axis": [{}, {}, {}], "y_axis": [{}, {}, {}], )"),
                       x_axis.x, x_axis.y, x_axis.z, y_axis.x, y_axis.y, y_axis.z);
  return fmt::format_to(out, FMT_COMPILE("\"z_axis\": [{}, {}, {}], \"position\": [{}, {}, {}]}}}}}}\n"), z_axis.x,
                        z_axis.y, z_axis.z, place.x, place.y, place.z);
}

}  // namespace

std::string baked_drifters(Bakery& bakery, std::size_t entities) {
  const auto entity = [](std::size_t number) {
    const auto cycle = [&](std::size_t period) { return static_cast<float>(number % period) / 7; };
    const std::string velocity =
        number % 4 == 3 ? ""
                        : fmt::format(R"(, "Velocity": {{"linear": [{}, 0, 1], "angular": [0, 0.3, 0]}})", cycle(9));
    return fmt::format(R"("components": {{"Transform": {{"position": [{}, {}, {}], "euler": [0, {}, 0]}}{}}})",
                       cycle(1009), cycle(17), -cycle(1013), number % 359, velocity);
  };
  return bakery.baked({fmt::format("drifters-{}", entities), {}, entities, entity});
}

std::vector<Drifter> drifters_in(World& world) {
  std::vector<Drifter> drifters;
  drifters.reserve(world.entity_count());
  check(world.each([&](Entity entity, const Transform& transform, const WorldTransform& at, const Velocity* velocity) {
    drifters.push_back({std::string(world.id_of(entity)), transform, at,
                        velocity != nullptr ? std::optional(*velocity) : std::nullopt});
  }));
  std::ranges::stable_sort(drifters, {}, &Drifter::id);
  return drifters;
}

void dump_with_fmt(const std::vector<Drifter>& drifters, const std::filesystem::path& output) {
  constexpr std::ptrdiff_t kBlock = 128 << 10;
  constexpr std::ptrdiff_t kLongestLine = 2048;
  std::ofstream file(output);
  std::array<char, kBlock + kLongestLine> text;
  char* end = text.data();
  for (const Drifter& drifter : drifters) {
    end = write_drifter(end, drifter);
    if (end - text.data() < kBlock) continue;
    file.write(text.data(), end - text.data());
    end = text.data();
  }
  file.write(text.data(), end - text.data());
}

}  // namespace kiln::bench
