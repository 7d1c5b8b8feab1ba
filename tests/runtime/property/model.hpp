// What a World should hold, kept in the plainest way. It takes its handles from the world, and nothing else.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "kinds.hpp"

namespace kiln::test {

struct Held {
  Elements value;
  bool enabled = true;
};

struct Record {
  std::map<const Kind*, Held> components;
  std::string id;
  std::string section;
  std::optional<Instance> instance;

  bool has(const Kind* kind) const { return components.contains(kind); }
  bool has_enabled(const Kind* kind) const { return has(kind) && components.at(kind).enabled; }
  Entity target(const Kind* kind) const { return has(kind) ? components.at(kind).value[0].target : Entity(); }
};

// A Query that can be read.
struct Filter {
  struct Condition {
    Asked asked = Asked::With;
    int shared_number = 0;
  };

  std::vector<std::pair<const Kind*, Condition>> conditions;  // no kind twice
  bool any_of = false;
  bool include_disabled = false;
  std::optional<std::string> section;
  std::optional<Instance> instance;

  Query to_query() const;
  std::string to_text() const;
};

// The functions are World's, and give what those should.
class Model {
 public:
  const std::map<Entity, Record>& records() const { return records_; }
  bool is_destroyed(Entity entity) const {
    return records_.contains(entity) && records_.at(entity).has(kinds().destroyed);
  }

  void insert(Entity entity, Record record) { records_.emplace(entity, std::move(record)); }
  void create(Entity entity, const Shape& shape, const std::vector<Elements>& values);
  bool destroy(Entity entity);
  void unload(Instance instance);

  bool add(Entity entity, const Kind* kind);
  bool set(Entity entity, const Kind* kind, const Elements& value);
  bool remove(Entity entity, const Kind* kind);
  bool reparent(Entity child, Entity parent);
  bool set_enabled(Entity entity, bool enabled);

  // Null if the entity does not have it.
  Held* find(Entity entity, const Kind* kind);

  // For a function that takes `parameter`, unless that is null.
  std::vector<Entity> matches(const Filter& filter, const Kind* parameter = nullptr) const;

  // Puts real handles in the place of the stand-ins that Commands gave.
  void rename(const std::map<Entity, Entity>& names);

 private:
  bool may_tie(Entity entity, const Kind* kind, Entity target) const;
  std::set<Entity> family_of(Entity entity) const;
  void destroy_alone(Entity entity);

  std::map<Entity, Record> records_;
};

}  // namespace kiln::test
