#include "loading.hpp"

#include <fmt/core.h>

#include <cstring>

#include "crowd.hpp"
#include "kiln/baker/pack.hpp"
#include "kiln/world.hpp"
#include "page_cache.hpp"

namespace kiln::bench {
namespace {

template <class... Components>
std::uint32_t sum_columns(World& world) {
  std::uint32_t sum = 0;
  (check(world.each([&](std::span<const Components> column) { sum += sum_words(std::as_bytes(column)); })), ...);
  return sum;
}

}  // namespace

[[gnu::noinline]] std::uint32_t sum_words(std::span<const std::byte> bytes) {
  std::uint32_t sum = 0;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof sum) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    sum += word;
  }
  return sum;
}

std::string Loading::name() const {
  constexpr std::string_view kForms[] = {"", ", loose", ", stored", ", compressed"};
  constexpr std::string_view kChecksums[] = {"on first use", "on load", "trusted"};
  return fmt::format("{}{}{}{}{}", kChecksums[static_cast<int>(checksums)], kForms[static_cast<int>(form)],
                     threads > 1 ? ", two threads" : "", is_cold ? ", cold" : "", is_scalar ? ", scalar" : "");
}

std::string Loading::prepare(Bakery& bakery) const {
  std::string path = form == Form::OneSection ? baked_crowd(bakery) : baked_crowd_in_sections(bakery);
  if (form == Form::Stored || form == Form::Compressed) {
    const std::string pack = path + (form == Form::Stored ? "-stored.kpack" : ".kpack");
    if (!std::filesystem::exists(pack))
      check(baker::pack(check(Content::open(path)), {.output = pack, .store = form == Form::Stored}));
    path = pack;
  }
  if (!is_cold) return path;

  // A copy, since what is read back from the disk comes in smaller pages than the warm sides were left with.
  std::string cold = path + "-cold";
  if (!std::filesystem::exists(cold)) std::filesystem::copy(path, cold, std::filesystem::copy_options::recursive);
  evict_from_page_cache(cold);
  return cold;
}

Side kiln_loading(const Loading& loading, Until until, double (*memory)()) {
  const auto measure = [=](Bakery& bakery) {
    using namespace crowd;
    const std::string path = loading.prepare(bakery);
    ThreadPool threads(loading.threads);
    std::optional<World> world;
    std::uint32_t sum = 0;
    release_freed_memory();
    const double before = memory();
    const double seconds = seconds_for([&] {
      world.emplace(WorldOptions{.executor = loading.threads > 1 ? &threads : nullptr});
      check(world->load(check(Content::open(path, loading.checksums)), kScene));
      if (until == Until::AllRead) sum = sum_columns<Position, crowd::Velocity, Colour, Size, Route, Health>(*world);
      if (until != Until::FirstFrame) return;
      Schedule schedule;
      loading.is_scalar ? schedule.add("advance", kAdvanceInPlace) : schedule.add("advance", kAdvance);
      check(schedule.run(*world, 1));
    });
    Sample sample{.cost = seconds, .peak_bytes = memory() - before};
    sample.result = until == Until::AllRead ? sum : digest(*world);
    return sample;
  };
  constexpr std::string_view kEnds[] = {"load", "first frame", "all read"};
  return {fmt::format("Kiln's {}, {}", kEnds[static_cast<int>(until)], loading.name()), measure};
}

}  // namespace kiln::bench
