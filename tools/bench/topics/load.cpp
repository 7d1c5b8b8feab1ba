// From opening files to the end of the first frame, or of reading every value.
#include "comparison.hpp"
#include "crowd.hpp"
#include "entt_peer.hpp"
#include "loading.hpp"
#include "memory.hpp"
#include "page_cache.hpp"

namespace kiln::bench {
namespace {

Sample written_columns(Bakery& bakery) {
  Sample sample{static_cast<double>(bakery.entities() * sizeof(crowd::Position))};
  for (std::size_t number = 0; number < bakery.entities(); ++number) {
    Member moved = member(number);
    kAdvance(moved.position, moved.velocity);
    sample.result += digest(moved);
  }
  return sample;
}

Side first_frame(const Loading& loading) {
  return kiln_loading(loading, Until::FirstFrame);
}

Side all_read(const Loading& loading) {
  return kiln_loading(loading, Until::AllRead);
}

// On a file system in memory, nothing is cold.
Side cold_file(const std::string& name, std::uint64_t Eviction::*bytes) {
  const auto measure = [=](Bakery& bakery) {
    return Sample{static_cast<double>(evict_from_page_cache(Loading{.is_cold = true}.prepare(bakery)).*bytes)};
  };
  return {.name = name, .measure = measure, .unit = Unit::Bytes, .most_repetitions = 1};
}

Side unpacked(unsigned threads) {
  return kiln_loading({.form = Form::Compressed, .threads = threads}, Until::Loaded);
}

}  // namespace

std::vector<Comparison> load_comparisons(std::size_t entities) {
  const Side entt = entt_load_and_first_frame(entities, Allocator::Standard);
  const Side tuned = entt_load_and_first_frame(entities, Allocator::OnHugePages);
  constexpr Checksums kChecked = Checksums::OnFirstUse;
  return {
      {"load/checksums_off", entt, first_frame({}), at_least(75)},
      {"load/checksums_off_threads", entt, first_frame({.threads = 2})},
      {"load/checksums_off_scalar", entt, first_frame({.is_scalar = true})},
      {"load/checksums_off_limit", entt, bare_first_frame()},
      {"load/checksums_on_first_use", entt, first_frame({.checksums = kChecked}), at_least(30)},
      {"load/checksums_on_load", entt, first_frame({.checksums = Checksums::OnLoad}), at_least(10)},
      {"load/tuned_checksums_off", tuned, first_frame({})},
      {"load/tuned_checksums_on", tuned, first_frame({.checksums = kChecked})},
      {"load/sections_loose", first_frame({.form = Form::Loose}), bare_reads(), at_most(1.3)},
      {"load/sections_stored", entt, first_frame({.form = Form::Stored}), at_least(50)},
      {"load/sections_stored_threads", entt, first_frame({.form = Form::Stored, .threads = 2})},
      {"load/private_memory",
       memory_of(kiln_loading({.checksums = kChecked}, Until::FirstFrame, private_bytes)),
       {"written columns", written_columns, Unit::Bytes},
       at_most(1.3)},

      {"read/warm", all_read({}), bare_map_and_sum(false), at_most(1.3)},
      {"read/warm_checked", all_read({.checksums = kChecked}), bare_map_and_sum(false)},
      {"read/cold", all_read({.is_cold = true}), bare_map_and_sum(true), at_most(1.3)},
      {"read/cold_still_cached", cold_file("still cached", &Eviction::bytes_still_cached),
       cold_file("all", &Eviction::bytes), at_most(0.01)},

      {"unpack/one_thread", unpacked(1), bare_zstd(1), at_most(1.2)},
      {"unpack/two_threads", unpacked(2), bare_zstd(2), at_most(1.2)},
  };
}

}  // namespace kiln::bench
