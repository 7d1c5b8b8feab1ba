#include "worksheet/advice.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "worksheet/figures.hpp"

namespace kiln::detail {
namespace {

using Advice = Worksheet::Advice;

constexpr std::uint64_t kLeastBlobSize = 32;
constexpr std::uint64_t kLeastBlobSaving = 1024;

constexpr std::uint64_t kHotOneIn = 4;     // entities, in the mean frame
constexpr std::uint64_t kColdOneIn = 100;  // changes of the hottest field
constexpr std::uint64_t kLeastColdSize = 32;
constexpr std::uint64_t kLeastColdBytes = 4096;
constexpr std::uint64_t kRowsPerSoaLookup = 10;

constexpr std::uint64_t kLeastExtraChunks = 8;
constexpr std::uint64_t kExtraOneIn = 10;  // chunks of the world
constexpr std::uint64_t kFewRows = 64;

std::string frames_of(const Findings& findings) {
  return counted(findings.worksheet.frames, "frame", "frames");
}

std::optional<Advice> advise_blob(const Findings& findings) {
  const auto& [worksheet, component, population, account] = findings;
  const auto disturbs = [](const Worksheet::Use& use) { return use.writes || use.changed + use.added != 0; };
  if (!could_be_blob(*population.layout) || account.was_opened || std::ranges::any_of(component.uses, disturbs))
    return {};

  const std::uint64_t as_blobs = population.distinct_bytes + population.entities * sizeof(Asset);
  if (population.value_bytes < kLeastBlobSize * population.entities || 2 * as_blobs > population.bytes ||
      population.bytes - as_blobs < kLeastBlobSaving)
    return {};
  return Advice{
      .kind = Advice::Kind::MakeBlob,
      .evidence = concat({worksheet.saw_game_systems ? "Nothing" : "No built-in system", " wrote it in ",
                          frames_of(findings), ", and its ", counted(population.entities, "entity", "entities"),
                          " hold ", counted(population.distinct_values, "distinct value", "distinct values"), " in ",
                          grouped_digits(population.bytes), " bytes."}),
      .remedy = concat(
          {worksheet.saw_game_systems ? "Make" : "The game's systems did not run. If they do not write it either, make",
           " each value a blob, and keep a kiln.Asset in the component: that takes about ", grouped_digits(as_blobs),
           " bytes."})};
}

struct FieldGroup {
  void add(const Worksheet::Field& field) {
    names += concat({names.empty() ? "" : ", ", legible(field.name)});
    size += field.size;
    most_changed = std::max(most_changed, field.changed);
  }

  std::string names;
  std::uint64_t size = 0;
  std::uint64_t most_changed = 0;
};

std::optional<Advice> advise_hot_and_cold(const Findings& findings) {
  const Worksheet::Component& component = findings.component;
  const std::uint64_t frames = findings.worksheet.frames;
  if (component.storage != Storage::PerEntity || component.soa || component.fields.empty()) return {};
  const std::uint64_t hottest = std::ranges::max_element(component.fields, {}, &Worksheet::Field::changed)->changed;
  const std::uint64_t entity_frames = findings.account.entity_frames;
  const std::uint64_t entities = entity_frames / frames;
  if (hottest * kHotOneIn < entity_frames) return {};

  FieldGroup hot;
  FieldGroup cold;
  for (const Worksheet::Field& field : component.fields)
    (field.changed * kColdOneIn <= hottest ? cold : hot).add(field);
  if (cold.size < kLeastColdSize || 2 * cold.size < component.size || cold.size * entities < kLeastColdBytes) return {};

  // Only loops gain, and (soa) makes each lookup dearer.
  std::uint64_t rows = 0;
  for (const Worksheet::Use& use : component.uses) rows += use.rows;
  if (rows * kHotOneIn < entity_frames) return {};
  const bool suits_soa = (component.accesses() - rows) * kRowsPerSoaLookup <= rows;
  return Advice{.kind = Advice::Kind::SplitHotFromCold,
                .evidence = concat(
                    {"Of its ", grouped_digits(component.size), " bytes, ", grouped_digits(hot.size), " (", hot.names,
                     ") changed ", per_frame(hottest, frames), " times a frame on ", grouped_digits(entities),
                     " entities, and ", grouped_digits(cold.size), " (", cold.names, ") ",
                     cold.most_changed == 0 ? "never changed"
                                            : "changed " + per_frame(cold.most_changed, frames) + " times a frame",
                     " in ", frames_of(findings), "."}),
                .remedy = concat({"Unless its writers read the cold fields too, move those to a component of their own",
                                  suits_soa ? ", or declare it (soa)" : "", ": a loop over it then touches ",
                                  grouped_digits(hot.size * entities), " bytes instead of ",
                                  grouped_digits(component.size * entities), "."})};
}

std::optional<Advice> advise_on_chunks(const Findings& findings) {
  const Population& population = findings.population;
  const auto& [entities, chunks, chunks_joined, partners] = population.split;
  const std::uint64_t extra = chunks - chunks_joined;
  if (population.layout->cleanup || extra < kLeastExtraChunks || extra * kExtraOneIn < findings.worksheet.chunks ||
      entities >= kFewRows * chunks)
    return {};

  const bool is_shared = findings.component.storage == Storage::Shared;
  const std::string cause =
      is_shared ? concat({"Its ", grouped_digits(population.distinct_values), " values spread "}) : "The tag spreads ";
  std::string with;
  for (const std::string_view partner : partners)
    with += concat({with.empty() ? " It goes together with " : ", ", legible(partner)});
  if (!with.empty()) with += ", so the change helps only if made to all.";
  const std::string_view for_tag =
      findings.component.enableable
          ? "Give it to all of these entities, disabled where it is now absent."
          : "Declare it (enableable) and give it to all of these entities, disabled where it is now absent.";
  return Advice{.kind = Advice::Kind::SplitsChunks,
                .evidence = concat({cause, grouped_digits(entities), " entities over ", grouped_digits(chunks),
                                    " chunks, ", per_frame(entities, chunks), " to a chunk, where ",
                                    grouped_digits(chunks_joined), " would hold them.", with}),
                .remedy = std::string(is_shared ? "Drop (shared) and test the value in the loop, or use fewer values."
                                                : for_tag)};
}

std::optional<Advice> advise_on_access(const Account::Tally& tally) {
  const Worksheet::Use& use = tally.use;
  if (use.actor != Worksheet::Actor::System || use.write_runs < kLeastFramesForAdvice || use.changed != 0 ||
      tally.may_write_unseen)
    return {};
  const std::string rows = use.rows != 0 ? counted(use.rows, "row", "rows") : "";
  const std::string lookups = use.lookups != 0 ? counted(use.lookups, "lookup", "lookups") : "";
  const std::string reach = concat({rows, rows.empty() || lookups.empty() ? "" : " and ", lookups});
  return Advice{
      .kind = Advice::Kind::NeverWrites,
      .system = use.system,
      .evidence =
          concat({"The system ", legible(use.system), " opened it to writing in ", grouped_digits(use.write_runs),
                  " runs", reach.empty() ? "" : ", with ", reach, ", and changed nothing."}),
      .remedy =
          "If it only reads, take the component as const; if it seldom writes, do that through Commands. Write "
          "access copies baked columns, wakes changed() filters and keeps other systems waiting."};
}

}  // namespace

void add_advice(const Findings& findings, std::vector<Worksheet::Advice>& advice) {
  const auto add = [&](std::optional<Advice> piece) {
    if (piece) advice.emplace_back(*std::move(piece)).component = findings.component.name;
  };
  for (const auto& [actor, tally] : findings.account.tallies) add(advise_on_access(tally));
  if (is_built_in(findings.component.name)) return;
  const bool has_frames = findings.worksheet.frames >= kLeastFramesForAdvice;
  if (has_frames) add(advise_hot_and_cold(findings));
  if (findings.population.entities == 0) return;
  add(advise_on_chunks(findings));
  if (has_frames) add(advise_blob(findings));
}

}  // namespace kiln::detail
