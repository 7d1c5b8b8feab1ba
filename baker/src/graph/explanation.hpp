// Says why each step ran, by comparing what it used with how that was in earlier bakes of the project.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/step_graph.hpp"

namespace kiln::baker {

// How each step and sight was when it was last seen. It explains, and decides nothing, so short hashes will do.
struct PastBakes {
  struct Entry {
    std::uint64_t name = 0;  // of a kind and a subject, or of a look and a path
    std::uint32_t key = 0;
    std::uint32_t fingerprint = 0;
    std::uint8_t age = 0;    // in bakes
    bool is_faulty = false;  // a step with errors, or a file that was missing
  };

  ContentHash identity;
  std::vector<Entry> entries;  // sorted by name
};

// `past`, brought up to date with a run.
PastBakes with_run(const PastBakes& past, const ContentHash& identity, std::span<const StepNode* const> nodes,
                   std::span<const Sight* const> sights);

// `past` is null without a cache.
std::vector<StepReport> report_steps(std::span<const StepNode* const> nodes, const PastBakes* past,
                                     const Caching& caching);

}  // namespace kiln::baker
