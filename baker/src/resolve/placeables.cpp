#include "resolve/placeables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/blocks.hpp"
#include "base/soundness.hpp"
#include "kiln/baker/spelling.hpp"
#include "resolve/model_entities.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

// Those that are not for one of a prefab's own entities are for what its root brings.
Substitutions substitutions_for_root(const Substitutions& outer, JsonValue prefab) {
  Substitutions left = outer;
  const std::optional<JsonValue> entities = prefab.find("entities");
  for (const JsonMember own : entities && !left.empty() ? entities->members() : JsonRange<JsonMember>()) {
    const std::string id(own.key.text());
    left.erase(id);
    left.erase(left.lower_bound(id + '/'), left.lower_bound(id + char{'/' + 1}));
  }
  return left;
}

// A substitution inside another adds to its depth. Takes the depth of each by id.
std::size_t deepest_chain(const std::map<std::string_view, std::size_t>& depths) {
  std::size_t deepest = 0;
  std::vector<std::pair<std::string_view, std::size_t>> prefixes;  // of the id in hand, with their chains' depths
  for (const auto& [id, depth] : depths) {
    while (!prefixes.empty() && !id.starts_with(prefixes.back().first)) prefixes.pop_back();
    auto above = prefixes.rbegin();
    while (above != prefixes.rend() && id[above->first.size()] != '/') ++above;
    const std::size_t chain = depth + (above != prefixes.rend() ? above->second : 0);
    prefixes.emplace_back(id, chain);
    deepest = std::max(deepest, chain);
  }
  return deepest;
}

}  // namespace

Substitutions substitutions_below(const Substitutions& all, std::string_view instance) {
  Substitutions inner;
  if (all.empty()) return inner;
  const std::string prefix = std::string(instance) + '/';
  for (auto entry = all.lower_bound(prefix); entry != all.end() && entry->first.starts_with(prefix); ++entry) {
    inner.emplace(entry->first.substr(prefix.size()), entry->second);
  }
  return inner;
}

// Every file is first resolved as it is written, which shows whether it can be used at all.
Placeables::Placeables(std::span<const JsonMember> entities, const Substitutions& outer, SizeLimits which,
                       Sources& sources, Diagnostics& diagnostics)
    : limits_(sources.inputs().limits()), which_(which) {
  requests_[{}] = nullptr;  // stands for a "from" that failed
  FileFinder files(sources.inputs());
  std::vector<Survey> surveys(block_count(entities.size()));
  const auto block = [&](std::size_t index) {
    return entities.subspan(index * kItemsPerBlock, std::min(kItemsPerBlock, entities.size() - index * kItemsPerBlock));
  };
  for_each_index(surveys.size(), 1, [&](std::size_t index) { surveys[index] = survey(block(index)); });
  for (const Survey& found : surveys) {
    for (const JsonValue from : found.texts) note(from, files, sources.inputs());
  }
  resolve_requests(sources);
  check_written(sources, diagnostics);

  const std::size_t plain_count = requests_.size();
  by_entity_.reserve(entities.size());
  for (std::size_t index = 0; index < surveys.size(); ++index)
    add_requests(block(index), surveys[index], outer, diagnostics);
  if (has_too_many_variants_) {
    std::ranges::fill(by_entity_, &*requests_.begin());
    return;
  }
  if (requests_.size() == plain_count) return;
  resolve_requests(sources);
  for (std::size_t index = 0; index < entities.size(); ++index) {
    const Placeable* placeable = of(index).placeable;
    if (placeable == nullptr || !placeable->has_diagnostics || by_entity_[index]->first.substitutions.empty()) continue;
    diagnostics.note_use(by_entity_[index]->first.source.file, entities[index].key.location());
    bring_diagnostics_ = true;
  }
}

Placeables::Survey Placeables::survey(std::span<const JsonMember> entities) {
  Survey found;
  found.froms.reserve(entities.size());
  std::unordered_map<std::string_view, std::uint32_t> positions;
  const auto add = [&](JsonValue from) {
    if (from.kind() != JsonKind::String) return Survey::kIntricate;
    const auto [position, is_new] = positions.try_emplace(from.text(), found.texts.size());
    if (is_new) found.texts.push_back(from);
    return position->second;
  };
  for (const JsonMember& entity : entities) {
    // A large file has left the processor's cache since it was parsed.
    constexpr std::ptrdiff_t kAhead = 16;
    if (entities.data() + entities.size() - &entity > kAhead) (&entity + kAhead)->value.prefetch_node();
    if (entities.data() + entities.size() - &entity > kAhead / 2) (&entity + kAhead / 2)->value.prefetch_text();
    const std::optional<JsonValue> from = entity.value.find("from");
    std::uint32_t position = from ? add(*from) : Survey::kNoFrom;
    for_each_substitution(entity.value, [&](std::string_view /*id*/, JsonValue substitute) {
      add(substitute);
      position = Survey::kIntricate;
    });
    found.froms.push_back(position);
  }
  return found;
}

// Entities with only the same "from" have the same request, unless each has something to report.
void Placeables::add_requests(std::span<const JsonMember> entities, const Survey& survey, const Substitutions& outer,
                              Diagnostics& diagnostics) {
  std::vector<const Requests::value_type*> known(survey.texts.size());
  for (std::size_t index = 0; index < entities.size(); ++index) {
    const std::uint32_t from = outer.empty() ? survey.froms[index] : Survey::kIntricate;
    if (from == Survey::kNoFrom) {
      by_entity_.push_back(nullptr);
    } else if (from != Survey::kIntricate && known[from] != nullptr) {
      by_entity_.push_back(known[from]);
    } else {
      const std::size_t reported = diagnostics.all().size();
      by_entity_.push_back(request_for(entities[index], outer, diagnostics));
      if (from != Survey::kIntricate && diagnostics.all().size() == reported) known[from] = by_entity_.back();
    }
  }
}

void Placeables::note(JsonValue from, FileFinder& files, const Inputs& inputs) {
  const auto [entry, is_new] = written_.try_emplace(from.text());
  if (!is_new) return;
  const Address address = split_address(from.text(), inputs);
  Written& written = entry->second;
  written.file = files.find(address.file);
  written.name = {written.file.path, std::string(address.part)};
  written.first_use = from;
  if (written.file.path.empty()) return;

  const FileKind kind = inputs.kind_of(written.file.path);
  if (kind == FileKind::Model || (kind == FileKind::Prefab && address.part.empty())) {
    in_order_.push_back(&written);
    plain_[&written] = &*requests_.try_emplace({written.name}).first;
  } else {
    written.file = {"", fmt::format("{} is not a .prefab.json, a .gltf or .glb model, or a node of a model",
                                    in_quotes(from.text()))};
  }
}

void Placeables::resolve_requests(Sources& sources) {
  std::vector<PlaceableName> names;
  for (auto request = std::next(requests_.begin()); request != requests_.end(); ++request)
    names.push_back(request->first);
  auto request = requests_.begin();
  for (const Placeable* placeable : sources.placeables(names)) (++request)->second = placeable;
}

void Placeables::check_written(Sources& sources, Diagnostics& diagnostics) {
  HintBudget hints;
  for (Written* written : in_order_) {
    const Placeable* placeable = plain_.at(written)->second;
    if (placeable == nullptr || placeable->has_diagnostics) {
      diagnostics.note_use(written->name.file, written->first_use.location());
      bring_diagnostics_ = true;
    } else if (placeable->lacks_node) {
      const auto& [file, node] = written->name;
      written->file = {
          "", fmt::format("{} has no node {}{}", file, in_quotes(node),
                          hints.spend() ? explain_missing_node(node, require_present(sources.model(file))) : "")};
    }
  }
}

const Placeables::Written* Placeables::usable(JsonValue from, Diagnostics& diagnostics) const {
  if (!expect(from, JsonKind::String, "what to place", diagnostics)) return nullptr;
  const Written& written = written_.at(from.text());
  return report_found(written.file, from, diagnostics) && plain_.at(&written)->second != nullptr ? &written : nullptr;
}

const Placeables::Requests::value_type* Placeables::request_for(JsonMember entity, const Substitutions& outer,
                                                                Diagnostics& diagnostics) {
  const std::string_view id = entity.key.text();
  const bool is_root = entity.key.kind() == JsonKind::Object;
  Substitutions substitutions = is_root ? substitutions_for_root(outer, entity.value) : substitutions_below(outer, id);
  std::map<std::string_view, std::size_t> depths;
  Expansion substitutes;
  for_each_substitution(entity.value, [&](std::string_view inner, JsonValue from) {
    const Written* written = usable(from, diagnostics);
    if (written == nullptr) return;
    substitutions.emplace(inner, written->name);  // the outermost wins, and is there already
    substitutes.add(*plain_.at(written)->second, entity);
    depths[inner] = std::max<std::size_t>(1, plain_.at(written)->second->nesting);
  });

  const std::optional<JsonValue> from = entity.value.find("from");
  const Written* written = from ? usable(*from, diagnostics) : nullptr;
  const std::size_t nesting = (written != nullptr ? plain_.at(written)->second->nesting : 0) + deepest_chain(depths);
  if (!depths.empty() && nesting > limits_.prefab_nesting) {
    diagnostics.error(entity.key.location(),
                      fmt::format("with these \"$from\" overrides, prefabs nest deeper than the limit of {}{}",
                                  limits_.prefab_nesting, limits_.advice(&Limits::prefab_nesting)));
    return &*requests_.begin();
  }
  // An instance with substitutions is made as a prefab of its own.
  if (!is_within(substitutes, kInPrefab, R"(with these "$from" overrides, this instance)", entity.key, diagnostics))
    return &*requests_.begin();
  nesting_ = std::max(nesting_, nesting);

  if (const auto replaced = outer.find(id); !is_root && replaced != outer.end()) {
    return &*requests_.try_emplace({replaced->second, std::move(substitutions)}).first;
  }
  if (written == nullptr) return from ? &*requests_.begin() : nullptr;
  if (substitutions.empty()) return plain_.at(written);
  PlaceableName name{written->name, std::move(substitutions)};
  if (const auto known = requests_.find(name); known != requests_.end()) return &*known;

  // Each is expanded before check_size() can tell that they are too many.
  variants_ = {variants_.entities + substitutes.entities, variants_.bytes + substitutes.bytes};
  variants_.add(*plain_.at(written)->second, entity);
  has_too_many_variants_ =
      has_too_many_variants_ ||
      (!depths.empty() &&
       !is_within(variants_, which_, R"(with its "$from" overrides so far, this file)", entity.key, diagnostics));
  return has_too_many_variants_ ? &*requests_.begin() : &*requests_.try_emplace(std::move(name)).first;
}

std::uint64_t Placeables::rows_of(std::size_t begin, std::size_t end) const {
  std::uint64_t count = 0;
  for (std::size_t entity = begin; entity < end; ++entity) {
    count += of(entity).placeable != nullptr ? of(entity).placeable->entities.table.size() : 1;
  }
  return count;
}

void Placeables::Expansion::add(const Placeable& placeable, JsonMember instance) {
  const Resolved& brought = placeable.entities;
  entities += brought.table.size();
  bytes += static_cast<double>(placeable.bytes);
  // Each of these gets the instance's id before its own.
  const std::size_t ids = brought.table.size() - 1 + brought.references.size() + brought.former_ids.size();
  if (ids == 0) return;
  bytes += static_cast<double>(ids) * static_cast<double>(instance.key.text().size());

  const std::optional<JsonValue> renamed_from = instance.value.find("renamed_from");
  if (!renamed_from) return;
  // Each former name goes before a copy of every id that is brought. Former ones are among what is not in the table.
  const auto count = static_cast<double>(brought.table.size() + brought.former_ids.size());
  const std::uint64_t texts =
      brought.table.size_of_ids() + (brought.former_ids.empty() ? 0 : placeable.bytes - brought.table.size_in_bytes());
  const auto add_name = [&](JsonValue name) {
    if (name.kind() == JsonKind::String)
      bytes += count * static_cast<double>(sizeof(FormerId) + name.text().size()) + static_cast<double>(texts);
  };
  add_name(*renamed_from);
  for (const JsonValue name : renamed_from->elements()) add_name(name);
}

bool Placeables::is_within(Expansion size, SizeLimits which, std::string_view subject, JsonValue where,
                           Diagnostics& diagnostics) const {
  const auto refuse = [&](std::uint64_t amount, std::string_view unit, Limits::Member limit) {
    diagnostics.error(where.location(), fmt::format("{} expands to {} {}, past the limit of {}{}", subject, amount,
                                                    unit, limits_.*limit, limits_.advice(limit)));
    return false;
  };
  if (size.entities > limits_.*which.entities) return refuse(size.entities, "entities", which.entities);
  const auto mib = static_cast<std::uint64_t>(std::ceil(size.bytes / 0x1p20));
  return mib <= limits_.*which.mib || refuse(mib, "MiB", which.mib);
}

bool Placeables::check_size(std::span<const JsonMember> entities, JsonValue where, Diagnostics& diagnostics) const {
  Expansion size;
  for (std::size_t index = 0; index < entities.size(); ++index) {
    if (const Placeable* placeable = of(index).placeable) {
      size.add(*placeable, entities[index]);
    } else {
      ++size.entities;
    }
  }
  return is_within(size, which_, "this file", where, diagnostics);
}

}  // namespace kiln::baker
