// The components of the property test behind one interface, so that an operation can pick any of them at random.
#pragma once

#include <functional>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "runtime/game_project.hpp"

namespace kiln::test {

// A component's fields, cut down to one number and one reference. What it has no field for is zero.
struct Element {
  int number = 0;
  Entity target;

  friend bool operator==(const Element&, const Element&) = default;
  friend std::ostream& operator<<(std::ostream& stream, const Element& element) {
    return stream << element.number << " and " << element.target;
  }
};

// Exactly one, unless the component is a buffer.
using Elements = std::vector<Element>;

enum class Asked { With, Without, Disabled, Present, Changed, Where };

class Kind {
 public:
  using Visit = std::function<void(Entity, const Elements&)>;

  virtual ~Kind() = default;

  const ComponentLayout* layout = nullptr;
  std::string number_field;  // empty if there is none, like the next
  std::string target_field;
  Elements defaults;

  bool is_buffer() const { return layout->storage == Storage::Buffer; }
  bool is_shared() const { return layout->storage == Storage::Shared; }

  // Each does what World's or Commands' function of its name does. Those that the component cannot do must not be
  // called.
  virtual bool add(World& world, Entity entity) const = 0;
  virtual void add(World& world, Query& query) const = 0;
  virtual void add(Commands& commands, Entity entity) const = 0;
  virtual bool set(World& world, Entity entity, const Elements& value) const = 0;
  virtual void set(World& world, Query& query, const Elements& value) const = 0;
  virtual void set(Commands& commands, Entity entity, const Elements& value) const = 0;
  virtual bool remove(World& world, Entity entity) const = 0;
  virtual void remove(World& world, Query& query) const = 0;
  virtual void remove(Commands& commands, Entity entity) const = 0;
  virtual bool set_enabled(World& world, Entity entity, bool enabled) const = 0;
  virtual void set_enabled(World& world, Query& query, bool enabled) const = 0;
  virtual void set_enabled(Commands& commands, Entity entity, bool enabled) const = 0;
  virtual bool append(World& world, Entity entity, Element element) const = 0;
  virtual void append(Commands& commands, Entity entity, Element element) const = 0;

  virtual std::optional<Elements> get(const World& world, Entity entity) const = 0;
  virtual bool enabled(const World& world, Entity entity) const = 0;
  virtual void each(World& world, Query& query, const Visit& visit) const = 0;
  virtual void ask(Query& query, Asked asked, int shared_number) const = 0;

  // These add one to each number in place: through a Lookup, and through each_parallel().
  virtual bool increment(World& world, Entity entity) const = 0;
  virtual void increment(World& world, Query& query) const = 0;
};

// Components that create() is given together. `values` has those of each.
struct Shape {
  std::vector<const Kind*> kinds;
  std::function<void(World&, std::span<Entity>, const std::vector<Elements>& values)> create_many;
  std::function<Entity(Commands&, const std::vector<Elements>& values)> record;
};

struct Kinds {
  std::vector<const Kind*> authored;  // those of game.fbs
  std::vector<const Kind*> ordinary;  // those and the plain ones: none has rules of its own, but for (cleanup)
  std::vector<const Kind*> all;
  const Kind* transform;  // only whether it is there, like the next
  const Kind* world_transform;
  const Kind* parent;
  const Kind* linked_to;
  const Kind* disabled;
  const Kind* destroyed;
  std::vector<Shape> shapes;

  // A group for with_any().
  std::vector<const Kind*> any_of;
  void (*ask_any_of)(Query& query);
};

const Kinds& kinds();

}  // namespace kiln::test
