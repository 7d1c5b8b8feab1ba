// One step in the graph of a bake.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graph/once.hpp"
#include "graph/record.hpp"
#include "graph/step_context.hpp"
#include "graph/wait.hpp"

namespace kiln::baker {

// What the cache has under the name that a step's lead gave.
struct Lookup {
  ContentHash name;
  std::optional<RecordList> local;  // each once it has been read
  std::optional<RecordList> shared;
};

// For RecentRecords. It has no bytes if the step has no record, or a large one.
struct UsedRecord {
  ContentHash name;
  Bytes bytes;
  bool was_recent = false;
};

// What a record holds of an output that nobody has needed yet.
struct StoredOutput {
  RecordList owner;
  std::string_view bytes;
  PayloadIndex payloads;
};

struct StepNode {
  // When it ran or was looked up, in seconds since the bake began.
  struct Span {
    double start = 0;
    double end = 0;
    unsigned thread = 0;
  };

  bool is_step() const { return keep == Keep::Fingerprint || keep == Keep::Output; }

  // Whether those that need it depend on it, or else on what it depends on.
  bool stands_alone() const { return keep != Keep::Nothing && type->from_key != nullptr; }

  std::string key;
  const StepType* type = nullptr;
  Keep keep = Keep::Nothing;
  std::string subject;
  Waiters waiters;

  // Evaluating a step finds its fingerprint, in the cache or by running it.
  Once evaluation;
  std::atomic<bool> must_run = false;  // it has been looked up in vain
  std::unique_ptr<Lookup> lookup;      // until it is evaluated
  UsedRecord record;
  ContentHash fingerprint;
  std::vector<StepUse> uses;
  Diagnostics diagnostics;
  bool has_errors = false;  // its own, or those of any step that it needed
  bool needs_soundness = false;
  bool is_unrepeatable = false;
  bool was_cached = false;

  // The output of a cached step is made when it is first needed.
  Once completion;
  std::unique_ptr<StoredOutput> stored;
  std::shared_ptr<const void> output;
  std::atomic<bool> has_run = false;
  Span span;
  std::string worker;  // if it ran on a farm
};

}  // namespace kiln::baker
