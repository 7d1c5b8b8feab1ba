#include "kinds.hpp"

#include <utility>

#include "kiln/components.hpp"
#include "runtime/plain_components.hpp"

namespace kiln::test {
namespace {

// `Number` and `Target` point to the members that an Element stands for.
template <class T, auto Number = nullptr, auto Target = nullptr>
class KindOf final : public Kind {
 public:
  explicit KindOf(std::string_view number = "", std::string_view target = "") {
    layout = &layout_of<T>();
    number_field = number;
    target_field = target;
    if (!kIsBuffer) defaults = {element_of(T{})};
  }

  // What argument() makes into a value that World and Commands take.
  static std::vector<T> typed(const Elements& elements) {
    std::vector<T> values(elements.size());
    for (std::size_t at = 0; at < values.size(); ++at) {
      if constexpr (kHasNumber) set_number(values[at].*Number, elements[at].number);
      if constexpr (kHasTarget) values[at].*Target = elements[at].target;
    }
    return values;
  }

  static auto argument(const std::vector<T>& values) {
    if constexpr (kIsBuffer) {
      return std::span(values);
    } else {
      return values.at(0);
    }
  }

  bool add(World& world, Entity entity) const override { return world.add<T>(entity); }
  void add(World& world, Query& query) const override { world.add<T>(query); }
  void add(Commands& commands, Entity entity) const override { commands.add<T>(entity); }
  bool set(World& world, Entity entity, const Elements& value) const override {
    return world.set(entity, argument(typed(value)));
  }
  void set(World& world, Query& query, const Elements& value) const override {
    world.set(query, argument(typed(value)));
  }
  void set(Commands& commands, Entity entity, const Elements& value) const override {
    commands.set(entity, argument(typed(value)));
  }
  bool remove(World& world, Entity entity) const override { return world.remove<T>(entity); }
  void remove(World& world, Query& query) const override { world.remove<T>(query); }
  void remove(Commands& commands, Entity entity) const override { commands.remove<T>(entity); }
  bool enabled(const World& world, Entity entity) const override { return world.enabled<T>(entity); }

  bool set_enabled(World& world, Entity entity, bool enabled) const override {
    if constexpr (kIsEnableable) return world.set_enabled<T>(entity, enabled);
    return false;
  }

  void set_enabled(World& world, Query& query, bool enabled) const override {
    if constexpr (kIsEnableable) world.set_enabled<T>(query, enabled);
  }

  void set_enabled(Commands& commands, Entity entity, bool enabled) const override {
    if constexpr (kIsEnableable) commands.set_enabled<T>(entity, enabled);
  }

  bool append(World& world, Entity entity, Element element) const override {
    if constexpr (kIsBuffer) {
      const Buffer<T> buffer = world.write_buffer<T>(entity);
      if (buffer) buffer.push_back(typed({element})[0]);
      return static_cast<bool>(buffer);
    }
    return false;
  }

  void append(Commands& commands, Entity entity, Element element) const override {
    if constexpr (kIsBuffer) commands.append(entity, typed({element})[0]);
  }

  std::optional<Elements> get(const World& world, Entity entity) const override {
    if constexpr (kIsBuffer) {
      if (const Buffer<const T> buffer = world.buffer<T>(entity)) return elements_in(buffer);
    } else if constexpr (layout_of<T>().size == 0) {
      if (world.has<T>(entity)) return defaults;
    } else {
      if (const auto value = world.get<T>(entity)) return elements_in(*value);
    }
    return std::nullopt;
  }

  void each(World& world, Query& query, const Visit& visit) const override {
    using Parameter = std::conditional_t<kIsBuffer, Buffer<const T>, const T&>;
    world.each(query, [&](Entity entity, Parameter value) { visit(entity, elements_in(value)); });
  }

  void ask(Query& query, Asked asked, int shared_number) const override {
    if (asked == Asked::With) query.with<T>();
    if (asked == Asked::Without) query.without<T>();
    if (asked == Asked::Present) query.with_present<T>();
    if (asked == Asked::Changed) query.changed<T>();
    if constexpr (kIsEnableable) {
      if (asked == Asked::Disabled) query.with_disabled<T>();
    }
    if constexpr (kIsShared) {
      if (asked == Asked::Where) query.where(typed({{shared_number}})[0]);
    }
  }

  bool increment(World& world, Entity entity) const override {
    if constexpr (kHasNumber && kIsBuffer) {
      const Buffer<T> buffer = world.lookup<T>().buffer(entity);
      add_one(buffer);
      return static_cast<bool>(buffer);
    } else if constexpr (kHasNumber && !kIsShared) {
      const auto value = world.lookup<T>()[entity];
      if (value) add_one(*value);
      return static_cast<bool>(value);
    }
    return false;
  }

  void increment(World& world, Query& query) const override {
    using Parameter = std::conditional_t<kIsBuffer, Buffer<T>, T&>;
    if constexpr (kHasNumber && !kIsShared) world.each_parallel(query, [](Parameter value) { add_one(value); });
  }

 private:
  static constexpr bool kHasNumber = !std::is_null_pointer_v<decltype(Number)>;
  static constexpr bool kHasTarget = !std::is_null_pointer_v<decltype(Target)>;
  static constexpr bool kIsBuffer = layout_of<T>().storage == Storage::Buffer;
  static constexpr bool kIsShared = layout_of<T>().storage == Storage::Shared;
  static constexpr bool kIsEnableable = layout_of<T>().enableable;

  template <class Field>
  static void set_number(Field& field, int number) {
    field = static_cast<Field>(number);
  }

  static Element element_of([[maybe_unused]] const T& value) {
    Element element;
    if constexpr (kHasNumber) element.number = static_cast<int>(value.*Number);
    if constexpr (kHasTarget) element.target = value.*Target;
    return element;
  }

  static Elements elements_in(const T& value) { return {element_of(value)}; }

  static Elements elements_in(Buffer<const T> buffer) {
    Elements elements;
    for (const T& value : buffer) elements.push_back(element_of(value));
    return elements;
  }

  static void add_one(T& value) { value.*Number += 1; }

  static void add_one(Buffer<T> buffer) {
    for (T& value : buffer) add_one(value);
  }
};

template <class... Parts, std::size_t... Index>
Shape shape_with(std::index_sequence<Index...> /*indices*/, const Parts&... parts) {
  return {.kinds = {&parts...},
          .create_many =
              [](World& world, std::span<Entity> entities, [[maybe_unused]] const std::vector<Elements>& values) {
                world.create_many(entities, Parts::argument(Parts::typed(values[Index]))...);
              },
          .record =
              [](Commands& commands, [[maybe_unused]] const std::vector<Elements>& values) {
                return commands.create(Parts::argument(Parts::typed(values[Index]))...);
              }};
}

template <class... Parts>
Shape shape_of(const Parts&... parts) {
  return shape_with(std::index_sequence_for<Parts...>(), parts...);
}

Kinds make_kinds() {
  static const KindOf<game::Score, &game::Score::points> score("points");
  static const KindOf<game::Health, &game::Health::hp> health("hp");
  static const KindOf<game::Soldier> soldier;
  static const KindOf<game::Stunned> stunned;
  static const KindOf<game::Team, &game::Team::side> team("side");
  static const KindOf<game::Charge, &game::Charge::amount> charge("amount");
  static const KindOf<game::Lever, nullptr, &game::Lever::opens> lever("", "opens");
  static const KindOf<game::Follower, nullptr, &game::Follower::entity> follower("", "entity");
  static const KindOf<game::Homing, &game::Homing::speed, &game::Homing::target> homing("speed", "target");
  static const KindOf<game::Particle, &game::Particle::size> particle("size");
  static const KindOf<game::Spark, &game::Spark::life> spark("life");
  static const KindOf<game::Ember, &game::Ember::life> ember("life");
  static const KindOf<game::Voice, &game::Voice::channel> voice("channel");
  static const KindOf<Heat, &Heat::degrees> heat("degrees");
  static const KindOf<Squad, &Squad::number> squad("number");
  static const KindOf<Socket, &Socket::port> socket("port");
  static const KindOf<Bulky, &Bulky::first> bulky("first");
  static const KindOf<Transform> transform;
  static const KindOf<WorldTransform> world_transform;
  static const KindOf<Parent, nullptr, &Parent::entity> parent("", "entity");
  static const KindOf<LinkedTo, nullptr, &LinkedTo::entity> linked_to("", "entity");
  static const KindOf<Disabled> disabled;
  static const KindOf<Destroyed> destroyed;

  Kinds made = {.authored = {&score, &health, &soldier, &stunned, &team, &charge, &lever, &follower, &homing, &particle,
                             &spark, &ember, &voice},
                .transform = &transform,
                .world_transform = &world_transform,
                .parent = &parent,
                .linked_to = &linked_to,
                .disabled = &disabled,
                .destroyed = &destroyed,
                .shapes = {shape_of(), shape_of(score, team, soldier, stunned), shape_of(homing, charge, voice),
                           shape_of(transform, parent, score), shape_of(heat, squad, linked_to, follower),
                           shape_of(bulky, health, ember)},
                .any_of = {&stunned, &homing, &squad},
                .ask_any_of = [](Query& query) { query.with_any<game::Stunned, game::Homing, Squad>(); }};
  made.ordinary = made.authored;
  made.ordinary.insert(made.ordinary.end(), {&heat, &squad, &socket, &bulky});
  made.all = made.ordinary;
  made.all.insert(made.all.end(), {&transform, &world_transform, &parent, &linked_to, &disabled, &destroyed});
  return made;
}

}  // namespace

const Kinds& kinds() {
  static const Kinds all = make_kinds();
  return all;
}

}  // namespace kiln::test
