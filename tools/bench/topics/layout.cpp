// A system that changes one float of sixteen, which are one struct, sixteen components, or one (soa) component.
#include <array>
#include <cstring>
#include <span>

#include "bakery.hpp"
#include "comparison.hpp"
#include "kiln/hash.hpp"
#include "kiln/world.hpp"
#include "layout_components.hpp"

namespace kiln::bench {
namespace {

using Sixteen = std::array<float, 16>;

// Components that have sixteen floats between them.
template <class... Parts>
struct StoredAs {
  static_assert((sizeof(Parts) + ...) == sizeof(Sixteen));

  static Sixteen join(const Parts&... parts) {
    Sixteen fields;
    float* next = fields.data();
    ((std::memcpy(next, &parts, sizeof parts), next += sizeof parts / sizeof(float)), ...);
    return fields;
  }

  static void split(const Sixteen& fields, Parts&... parts) {
    const float* next = fields.data();
    ((std::memcpy(static_cast<void*>(&parts), next, sizeof parts), next += sizeof parts / sizeof(float)), ...);
  }

  static World create(std::size_t count) {
    World world;
    std::vector<Entity> entities(count);
    world.create_many(entities, Parts()...);
    std::size_t number = 0;
    check(world.each([&](Parts&... parts) {
      Sixteen fields;
      for (float& field : fields) field = static_cast<float>(number++ % 100'003);
      split(fields, parts...);
    }));
    return world;
  }

  template <class System>
  static Side running(std::string name, System system) {
    return {std::move(name), [system](Bakery& bakery) {
              World world = create(bakery.entities());
              Schedule schedule;
              schedule.add("age", system);
              Sample sample{seconds_per_frame(20, [&] { check(schedule.run(world, 0.5F)); })};
              check(world.each([&](const Parts&... parts) {
                const Sixteen fields = join(parts...);
                sample.result += static_cast<double>(checksum(std::as_bytes(std::span(fields))) >> 40);
              }));
              return sample;
            }};
  }
};

// The same source, with or without (soa).
template <class Whole>
Side whole_component(std::string name) {
  return StoredAs<Whole>::running(std::move(name), [](Whole& whole, Time time) { whole.f5 += time.delta; });
}

}  // namespace

std::vector<Comparison> layout_comparisons() {
  using namespace sixteen;
  const Side split = StoredAs<F0, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15>::running(
      "split components", [](F5& field, Time time) { field.value += time.delta; });
  const Side by_field = StoredAs<Soa>::running("soa, WriteField", [](WriteField<&Soa::f5> fields, Time time) {
    for (std::size_t row = 0; row < fields.size(); ++row) fields[row] += time.delta;
  });
  return {
      {"layout/fat_struct", whole_component<Fat>("fat struct"), split},
      {"layout/soa", whole_component<Soa>("soa"), split},
      {"layout/soa_field", by_field, split},
  };
}

}  // namespace kiln::bench
