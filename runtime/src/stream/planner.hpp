// Decides which sections are to come and go. It looks only at those that are near a viewer, asked for, or loaded.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "stream/mailbox.hpp"

namespace kiln::detail {

// What the loader knows of a scene. `scene` itself is the game's.
struct Feed {
  LoadedScene* scene = nullptr;
  std::shared_ptr<const Catalog> catalog;
  const format::Scene* baked = nullptr;
  SectionSetting setting;
  std::optional<SectionMap> map;
  std::unordered_map<const format::SectionEntry*, std::shared_ptr<Task>> tasks;
  const Task* global = nullptr;

  bool is_open() const { return global == nullptr || global->state == Task::State::Live; }
};

class Planner {
 public:
  // What it has decided, for the loader to carry out.
  struct Orders {
    std::vector<std::shared_ptr<Task>> reads;
    Letters letters;
  };

  // Starts afresh from the sections that the scene has now.
  void add(LoadedScene& scene);

  // Gives the tasks that were with a reader.
  std::vector<std::shared_ptr<Task>> remove(LoadedScene& scene);
  std::map<std::uint32_t, Feed>& feeds() { return feeds_; }

  // Best first.
  const std::vector<std::shared_ptr<Task>>& tasks() const { return tasks_; }

  void rank(const Wishes& wishes);
  void decide(std::uint64_t asset_bytes, std::size_t most_reads, Orders& orders);
  Report report() const;

  // It has failed, been given back, or left.
  static void end(Task& task, Task::State state);

 private:
  Task& task_for(Feed& feed, const format::SectionEntry& entry);
  Task& claim(Feed& feed, const format::SectionEntry& entry, const Rank& rank);
  void rank_cells(Feed& feed, const Groups& groups, const Wishes& wishes);
  void drop(const std::shared_ptr<Task>& task, Orders& orders);
  bool make_room(std::size_t after, std::uint64_t bytes, Orders& orders);
  void count(const Task& task, StreamProgress& progress) const;

  std::map<std::uint32_t, Feed> feeds_;  // by instance
  std::vector<std::shared_ptr<Task>> tasks_;
  std::vector<std::pair<ViewerId, std::vector<const Task*>>> seen_by_;
  std::uint64_t version_ = 0;
  std::uint64_t budget_ = 0;
  std::uint64_t retries_ = 0;
  std::optional<Rank> first_over_budget_;
};

}  // namespace kiln::detail
