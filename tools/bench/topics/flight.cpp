// Streaming, as the game's thread feels it. Many figures come from each flight.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>

#include "comparison.hpp"
#include "flight/flight_figures.hpp"
#include "flights.hpp"

namespace kiln::bench {
namespace {

using flight::Frame;
using flight::Lap;
using flight::ProcessUsage;

constexpr int kMostFlights = 3;

// The sides of one series share its flights: the nth repetition of each is of the same one.
class FlightSeries {
 public:
  FlightSeries(std::string name, std::function<FlightRecord(Bakery&)> fly)
      : name_(std::move(name)), fly_(std::move(fly)) {}

  // `cost` takes a record, and its laps as one.
  template <class Cost>
  Side side(std::string_view name, Unit unit, Cost cost) const {
    auto measure = [fly = fly_, records = records_, cost, calls = std::size_t{0}](Bakery& bakery) mutable {
      // The first call only warms up, and no flight needs that.
      const std::size_t number = std::max<std::size_t>(calls++, 1) - 1;
      if (number == records->size()) records->push_back(fly(bakery));
      const FlightRecord& record = (*records)[number];
      return Sample{static_cast<double>(cost(record, joined(record.laps))),
                    record.is_right ? 1 : std::numeric_limits<double>::quiet_NaN()};
    };
    return {fmt::format("{}: {}", name_, name), std::move(measure), unit, "", kMostFlights};
  }

 private:
  std::string name_;
  std::function<FlightRecord(Bakery&)> fly_;
  std::shared_ptr<std::vector<FlightRecord>> records_ = std::make_shared<std::vector<FlightRecord>>();
};

Side worst_of(Side side) {
  side.takes_worst = true;
  return side;
}

// Between buffers that are faulted in, and larger than any cache.
double seconds_to_copy(std::uint64_t bytes) {
  const std::size_t block = std::clamp<std::uint64_t>(bytes, 1, 256 << 20);
  const std::vector<char> from(block, 1);
  std::vector<char> to(block, 2);
  const double start = flight::thread_seconds();
  for (std::uint64_t done = 0; done < bytes; done += block) {
    std::memcpy(to.data(), from.data(), std::min<std::uint64_t>(block, bytes - done));
    asm volatile("" : : "r"(to.data()) : "memory");
  }
  return flight::thread_seconds() - start;
}

Comparison worst_frame(const std::string& name, const FlightSeries& series) {
  const auto worst = [](auto& /*record*/, const Lap& all) { return times_of(all.frames, &Frame::streaming).worst; };
  const Side budget{"the budget", [](Bakery& /*bakery*/) { return Sample{kStreamingBudget, 1}; }};
  return {name, worst_of(series.side("worst frame", Unit::Seconds, worst)), budget, at_most(1.2)};
}

// A loader that fell behind would have cheap frames.
Comparison sections_loaded(const std::string& name, const FlightSeries& series) {
  const auto due = [](const FlightRecord& record, const Lap& /*all*/) { return record.sections_due; };
  const auto missed = [](const FlightRecord& record, const Lap& all) {
    return record.sections_due - std::min(record.sections_due, all.sections_loaded);
  };
  return {name, worst_of(series.side("missed", Unit::Count, missed)), series.side("due", Unit::Count, due),
          at_most(0.01)};
}

std::vector<Comparison> sweep_comparisons(const std::string& name, Medium medium) {
  const FlightSeries sweep(name, [medium](Bakery& bakery) { return sweep_whole_world(bakery, medium); });
  const auto of_record = [&](std::string_view what, Unit unit, auto cost) {
    return sweep.side(what, unit, [cost](const FlightRecord& record, const Lap& /*all*/) { return cost(record); });
  };
  const auto of_frames = [&](std::string_view what, Unit unit, auto cost) {
    return sweep.side(what, unit, [cost](const FlightRecord& /*record*/, const Lap& all) { return cost(all); });
  };
  const Side sections = of_frames("sections", Unit::Count, [](const Lap& all) { return all.sections_loaded; });
  const Side cached = of_record("cached", Unit::Bytes, [](auto& one) { return one.eviction.bytes_still_cached; });
  const Side faults = of_frames("major faults", Unit::Count, [](auto& all) { return all.game_thread.major_faults; });
  const Side file_calls = sweep.side("file calls", Unit::Count, [](const FlightRecord& record, const Lap& all) {
    return record.file_calls + all.game_thread.reads;
  });
  const Side median_frame =
      of_frames("median frame", Unit::Seconds, [](auto& all) { return times_of(all.frames, &Frame::wall).median; });
  const std::string prefix = "flight/" + name;
  std::vector<Comparison> comparisons = {
      {prefix + "_cold", worst_of(cached),
       of_record("files", Unit::Bytes, [](auto& one) { return one.eviction.bytes; }), at_most(0.01)},
      {prefix + "_faults", worst_of(faults), sections, at_most(0)},
      {prefix + "_file_calls", worst_of(file_calls), sections, at_most(0)},
      worst_frame(prefix + "_worst", sweep),
      {prefix + "_total",
       of_frames("streaming", Unit::Seconds, [](auto& all) { return times_of(all.frames, &Frame::streaming).total; }),
       of_frames("memcpy", Unit::Seconds, [](auto& all) { return seconds_to_copy(all.bytes_loaded); }), at_most(0.5)},
      sections_loaded(prefix + "_missed", sweep),
      {prefix + "_outran",
       of_frames("outran", Unit::Count, [](auto& all) { return std::ranges::count_if(all.frames, &Frame::outran); }),
       of_frames("frames", Unit::Count, [](auto& all) { return all.frames.size(); }), at_most(0.01)},
      {prefix + "_slow_frames",
       of_frames("99% of frames", Unit::Seconds, [](auto& all) { return times_of(all.frames, &Frame::wall).p99; }),
       median_frame},
  };
  if (medium == Medium::Relative) {
    const auto worst_shift = [](auto& all) { return times_of(all.frames, &Frame::shifting).worst; };
    comparisons.push_back({prefix + "_shift", of_frames("worst shift", Unit::Seconds, worst_shift), median_frame});
  }
  return comparisons;
}

std::vector<Comparison> teleport_comparisons(const std::string& name, Medium medium) {
  const FlightSeries jumps(name + " jumps", [medium](Bakery& bakery) { return teleport_around(bakery, medium); });
  return {worst_frame("flight/" + name + "_teleport", jumps),
          sections_loaded("flight/" + name + "_teleport_missed", jumps)};
}

std::vector<Comparison> lap_comparisons(const std::string& name, Medium medium) {
  const FlightSeries laps(name, [medium](Bakery& bakery) { return fly_ten_laps(bakery, medium); });
  const auto flat = [&](const std::string& what, Unit unit, std::uint64_t ProcessUsage::*amount, double ratio) {
    const auto after = [=](const FlightRecord& record, const Lap& lap) {
      return static_cast<double>(lap.settled.*amount) -
             (unit == Unit::Bytes ? static_cast<double>(record.before.*amount) : 0);
    };
    const auto most = [=](const FlightRecord& record, const Lap& /*all*/) {
      return after(record, std::ranges::max(record.laps, {}, [&](const Lap& lap) { return lap.settled.*amount; }));
    };
    const auto first = [=](const FlightRecord& record, const Lap& /*all*/) { return after(record, record.laps[0]); };
    return Comparison{fmt::format("flight/{}_{}", name, what), laps.side("most " + what, unit, most),
                      laps.side(what + " after one lap", unit, first), at_most(ratio)};
  };
  return {flat("memory", Unit::Bytes, &ProcessUsage::resident_bytes, 1.05),
          flat("mappings", Unit::Count, &ProcessUsage::mappings, 1.05),
          flat("descriptors", Unit::Count, &ProcessUsage::descriptors, 1)};
}

std::vector<Comparison> world_size_comparisons() {
  const FlightSeries large("large", [](Bakery& bakery) { return circle_the_corner(bakery, false); });
  const FlightSeries small("small", [](Bakery& bakery) { return circle_the_corner(bakery, true); });
  const auto compare = [&](const std::string& what, double Frame::*time) {
    // The first lap warms the files.
    const auto mean = [time](const FlightRecord& record, const Lap& /*all*/) {
      const Lap later = joined(std::span(record.laps).subspan(1));
      return times_of(later.frames, time).total / static_cast<double>(later.frames.size());
    };
    return Comparison{"flight/world_size_" + what, large.side(what, Unit::Seconds, mean),
                      small.side(what, Unit::Seconds, mean), at_most(1.1)};
  };
  return {compare("frame", &Frame::cpu), compare("streaming", &Frame::streaming)};
}

}  // namespace

std::vector<Comparison> flight_comparisons() {
  std::vector<Comparison> all = world_size_comparisons();
  for (const auto& [name, medium] :
       {std::pair("loose", Medium::Loose), {"pack", Medium::Pack}, {"stored", Medium::StoredPack}}) {
    for (const auto list : {sweep_comparisons, teleport_comparisons, lap_comparisons})
      std::ranges::move(list(name, medium), std::back_inserter(all));
  }
  std::ranges::move(sweep_comparisons("relative", Medium::Relative), std::back_inserter(all));
  return all;
}

}  // namespace kiln::bench
