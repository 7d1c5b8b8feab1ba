// Runs one query on one store. It remembers which archetypes matched, and when it last ran.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "ecs/store.hpp"
#include "kiln/detail/binding.hpp"
#include "kiln/executor.hpp"

namespace kiln::detail {

class QueryRunner {
 public:
  using Body = FunctionRef<void(const Rows&)>;

  QueryRunner(const std::shared_ptr<Store>& store, std::span<const Term> conditions);

  // Whether it was made for these arguments. Conditions are only ever appended to.
  bool serves(const std::shared_ptr<Store>& store, std::span<const Term> conditions) const;

  // On the calling thread if `executor` is null.
  void run(Executor* executor, Time time, std::span<const Term> parameters, Body body);

 private:
  struct Match {
    const Archetype* archetype;
    std::vector<std::size_t> components;  // for each term, its position in the archetype or kAbsent
    bool has_enabled_bits;
  };

  struct Work {
    Chunk* chunk;
    const Match* match;
  };

  void bind(std::span<const Term> parameters);
  void match_new_archetypes();
  bool accepts(const Archetype& archetype, const Term& term, std::size_t component);
  bool changed(const Chunk& chunk, const Match& match) const;
  bool select_rows(const Work& work, std::span<std::uint64_t> mask) const;
  void run_chunk(const Work& work, Version now, Time time, Body body) const;

  Store& store_;
  std::weak_ptr<Store> identity_;
  const Term* parameters_ = nullptr;
  std::size_t parameter_count_ = 0;
  std::vector<Term> terms_;  // the parameters, then the conditions
  bool filters_changes_;
  std::vector<Match> matches_;
  std::size_t archetypes_seen_ = 0;
  std::vector<Work> work_;
  Version last_run_ = 0;
};

}  // namespace kiln::detail
