// What each of a file's entities brings. All are found first, and at once, so that the files are resolved in parallel
// and the expanded size is known before anything is expanded.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "resolve/sources.hpp"

namespace kiln::baker {

// The substitutions inside `instance`, relative to it.
Substitutions substitutions_below(const Substitutions& all, std::string_view instance);

class Placeables {
 public:
  struct Brought {
    bool has_from = false;
    const Placeable* placeable = nullptr;  // null if there is none, or it failed
  };

  // The limits on what one file expands to.
  struct SizeLimits {
    Limits::Member entities;
    Limits::Member mib;
  };
  static constexpr SizeLimits kInPrefab = {&Limits::prefab_entities, &Limits::prefab_mib};
  static constexpr SizeLimits kInLayer = {&Limits::layer_entities, &Limits::layer_mib};

  // A prefab's root is the member whose key is its own object, and so has no text. `outer` are the substitutions that
  // those who place the prefab make in it. Reports what is wrong with any "from" or "$from".
  Placeables(std::span<const JsonMember> entities, const Substitutions& outer, SizeLimits which, Sources& sources,
             Diagnostics& diagnostics);

  Brought of(std::size_t entity) const {
    return by_entity_[entity] != nullptr ? Brought{true, by_entity_[entity]->second} : Brought{};
  }

  // How many some entities expand to, before any is removed.
  std::uint64_t rows_of(std::size_t begin, std::size_t end) const;

  // Reports it, at `where`, if the entities that it was made with expand past a limit.
  bool check_size(std::span<const JsonMember> entities, JsonValue where, Diagnostics& diagnostics) const;

  // The greatest Placeable::nesting of what is brought.
  std::size_t nesting() const { return nesting_; }

  // Whether there are diagnostics in any of the files that are brought.
  bool bring_diagnostics() const { return bring_diagnostics_; }

 private:
  // One distinct text after "from" or "$from".
  struct Written {
    FoundFile file;
    ModelOrPrefab name;
    JsonValue first_use;
  };

  using Requests = std::map<PlaceableName, const Placeable*>;

  // What a block of entities writes, which threads find side by side. Most entities place nothing, or only have a
  // "from" that many others have too.
  struct Survey {
    static constexpr std::uint32_t kNoFrom = kNone;
    static constexpr std::uint32_t kIntricate = kNone - 1;

    std::vector<JsonValue> texts;    // the first use of each text after "from" or "$from"
    BulkArray<std::uint32_t> froms;  // for each entity, a position in `texts` or one of the two above
  };

  struct Expansion {
    std::uint64_t entities = 0;
    double bytes = 0;  // since the product of counts and sizes may be past 64 bits

    void add(const Placeable& placeable, JsonMember instance);
  };

  bool is_within(Expansion size, SizeLimits which, std::string_view subject, JsonValue where,
                 Diagnostics& diagnostics) const;
  static Survey survey(std::span<const JsonMember> entities);
  void add_requests(std::span<const JsonMember> entities, const Survey& survey, const Substitutions& outer,
                    Diagnostics& diagnostics);
  void note(JsonValue from, FileFinder& files, const Inputs& inputs);
  void resolve_requests(Sources& sources);
  void check_written(Sources& sources, Diagnostics& diagnostics);
  const Written* usable(JsonValue from, Diagnostics& diagnostics) const;
  const Requests::value_type* request_for(JsonMember entity, const Substitutions& outer, Diagnostics& diagnostics);

  const Limits& limits_;
  SizeLimits which_;
  Expansion variants_;  // of the distinct instances with substitutions, counting what those replace too
  bool has_too_many_variants_ = false;
  std::unordered_map<std::string_view, Written> written_;
  std::vector<Written*> in_order_;
  Requests requests_;
  std::unordered_map<const Written*, const Requests::value_type*> plain_;
  BulkArray<const Requests::value_type*> by_entity_;  // null without a "from"
  std::size_t nesting_ = 0;
  bool bring_diagnostics_ = false;
};

// Calls visit(id, value) for the "$from" of each of an entity's overrides.
template <class Visit>
void for_each_substitution(JsonValue entity, Visit visit) {
  const std::optional<JsonValue> overrides = entity.find("overrides");
  if (!overrides) return;
  for (const auto [key, value] : overrides->members()) {
    if (const std::optional<JsonValue> from = value.find("$from")) visit(key.text(), *from);
  }
}

}  // namespace kiln::baker
