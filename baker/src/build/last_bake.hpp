// What the local cache remembers of the last bake of one project in one folder. It saves hashing files, explains the
// next bake, and answers one at once if nothing has changed. Each part is checked against the disk before it is
// believed.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/explanation.hpp"
#include "graph/recent_records.hpp"
#include "graph/record.hpp"
#include "source/selection.hpp"
#include "store/store.hpp"
#include "write/output_folder.hpp"

namespace kiln::baker {

// Of a bake that succeeded.
struct BakeOutcome {
  bool is_sound() const { return are_warnings(warnings); }

  ContentHash catalog;
  std::vector<Diagnostic> warnings;
  std::size_t steps = 0;
  std::size_t scenes = 0;
  std::size_t sections = 0;
  std::size_t entities = 0;
  std::size_t blobs = 0;
  std::uint64_t bytes = 0;
};

struct LastBake {
  ContentHash conditions;     // all besides files that decides the outcome
  ContentHash shared_with;    // the shared cache that has all of its results, if one has
  std::vector<Sight> sights;  // the essential ones
  std::optional<BakeOutcome> outcome;
};

class BakeMemory {
 public:
  BakeMemory(Store& store, const Selected& selected, const BakeOptions& options);

  // Each is empty if there is none.
  LastBake last_bake() const;
  PastBakes past_bakes() const;
  OutputLedger ledger() const;
  RecentRecords recent_records() const;

  void keep(const LastBake& last) const;
  void keep(const PastBakes& past) const;
  void keep(const OutputLedger& ledger) const;
  void keep_records_of(std::span<const StepNode* const> nodes) const;

 private:
  template <class T>
  T load(const ContentHash& name) const;

  Store& store_;
  ContentHash last_bake_;
  ContentHash recent_records_;
  ContentHash past_bakes_;
  ContentHash plain_past_bakes_;  // without a target: these explain a target's first bake
  ContentHash ledger_;
};

}  // namespace kiln::baker
