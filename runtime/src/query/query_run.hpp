// What a Query keeps from run to run: the archetypes and chunks that matched, when it last ran, and its lanes'
// commands. A run is start(), then run_lane() for each lane on any threads, then finish().
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "kiln/commands.hpp"
#include "query/selection.hpp"

namespace kiln::detail {

struct RunSettings {
  Signature signature;
  bool parallel = false;
  Time time;
  Arena* arena = nullptr;
  const Audience* audience = nullptr;  // as in LaneContext
  std::uint32_t first_lane = 0;

  // For a function that takes no entities: how many indices it gets, and how many at a time.
  std::optional<std::size_t> indices;
  std::size_t batch = 1;
};

class QueryRun {
 public:
  // It starts afresh if it was last used with another store.
  static QueryRun& of(Query& query, const std::shared_ptr<Store>& store);
  static Version last_run_of(Query& query, const std::shared_ptr<Store>& store) {
    return query.run_ ? of(query, store).last_run : 0;
  }
  static void add_term(Query& query, const Term& term) { query.conditions_.terms.push_back(term); }
  static const Conditions& conditions_of(const Query& query) { return query.conditions_; }

  QueryRun(const Conditions& conditions, const std::shared_ptr<Store>& store)
      : conditions_(conditions), store_(*store), identity_(store) {}

  // Gives the number of lanes, which does not depend on the number of threads.
  std::size_t start(const RunSettings& settings);
  void run_lane(std::size_t lane, Body body);
  void finish();
  // In place of a run: the next one does not see the changes so far.
  void skip() { last_run = store_.begin_run(); }
  bool is_running() const { return is_running_; }

  // One for each lane so far. The caller plays them back.
  std::span<Commands> commands() { return {commands_.data(), commands_used_}; }
  void forget_commands() { commands_used_ = 0; }

  Version last_run = 0;

 private:
  struct Match {
    const Archetype* archetype;
    std::size_t components;  // where they start in `components_`
  };

  struct Work {
    Chunk* chunk;
    const std::uint16_t* components;
  };

  void find_candidates();
  void split_chunks();
  void split_indices();
  ReadAhead look_ahead(std::size_t current) const;

  const Conditions& conditions_;
  Store& store_;
  std::weak_ptr<Store> identity_;

  // What the matches were found for. Conditions are only ever appended to.
  const Term* parameters_ = nullptr;
  std::size_t term_count_ = 0;
  std::size_t archetypes_seen_ = 0;
  std::uint64_t tables_version_ = 0;
  std::vector<Match> matches_;
  std::vector<std::uint16_t> components_;
  std::vector<Work> candidates_;

  RunSettings settings_;
  std::optional<Selection> selection_;
  bool is_running_ = false;
  std::array<Entity, kMaxTerms> singletons_;
  Version now_ = 0;
  std::vector<Work> work_;
  bool outgrows_cache_ = false;
  std::vector<std::size_t> lane_ends_;  // in `work_`, or in indices
  std::vector<Commands> commands_;
  std::size_t commands_used_ = 0;
};

}  // namespace kiln::detail
