#include "resolve/prefab_nesting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "resolve/placeables.hpp"

namespace kiln::baker {
namespace {

class NestingCheck {
 public:
  NestingCheck(FunctionRef<const PrefabOutline&(const std::string&)> outline_of, const Limits& limits,
               Diagnostics& diagnostics)
      : outline_of_(outline_of), limits_(limits), diagnostics_(diagnostics) {}

  // A model, and an instance with parts taken out, count as one entity, so this is a lower bound.
  struct Size {
    std::uint64_t entities = 0;
    std::size_t depth = 1;
  };

  // The nesting limit bounds the recursion.
  Nesting measure(const std::string& path, Size& size) {
    if (std::ranges::find(chain_, path) != chain_.end()) return report_cycle(path);
    const auto known = sizes_.find(path);
    if (known != sizes_.end()) size = known->second;
    if (chain_.size() + size.depth > limits_.prefab_nesting) {
      diagnostics_.error(outline_of_(chain_.front()).prefabs.at(chain_.size() > 1 ? chain_[1] : path).first,
                         fmt::format("prefabs nest deeper than the limit of {}{}", limits_.prefab_nesting,
                                     limits_.advice(&Limits::prefab_nesting)));
      return Nesting::Endless;
    }
    if (known != sizes_.end()) return Nesting::Sound;

    const PrefabOutline& outline = outline_of_(path);
    size.entities = outline.entities;
    chain_.push_back(path);
    for (const auto& [inner_path, use] : outline.prefabs) {
      Size inner;
      if (const Nesting nesting = measure(inner_path, inner); nesting != Nesting::Sound) return nesting;
      size = {size.entities + use.count * (inner.entities - 1), std::max(size.depth, inner.depth + 1)};
      if (size.entities <= limits_.prefab_entities) continue;
      diagnostics_.error(use.first, fmt::format("this prefab expands to more than the limit of {} entities{}",
                                                limits_.prefab_entities, limits_.advice(&Limits::prefab_entities)));
      return Nesting::TooLarge;
    }
    chain_.pop_back();
    sizes_[path] = size;
    return Nesting::Sound;
  }

 private:
  // From its smallest path, so that whichever prefab leads to the cycle gives the same diagnostic.
  Nesting report_cycle(const std::string& start) {
    std::vector<std::string> cycle(std::ranges::find(chain_, start), chain_.end());
    std::ranges::rotate(cycle, std::ranges::min_element(cycle));
    std::string text;
    for (const std::string& path : cycle) text += path + " -> ";
    diagnostics_.error(outline_of_(cycle[0]).prefabs.at(cycle[1 % cycle.size()]).first,
                       fmt::format("the prefabs form a cycle: {}{}", text, cycle[0]));
    return Nesting::Endless;
  }

  FunctionRef<const PrefabOutline&(const std::string&)> outline_of_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  std::vector<std::string> chain_;
  std::map<std::string, Size> sizes_;
};

bool takes_something_out(JsonValue entity) {
  const std::optional<JsonValue> overrides = entity.find("overrides");
  return overrides && std::any_of(overrides->members().begin(), overrides->members().end(), [](JsonMember written) {
           return written.value.kind() == JsonKind::Null || written.value.find("$from");
         });
}

}  // namespace

PrefabOutline outline_prefab(const std::string& path, Inputs& inputs) {
  PrefabOutline outline;
  Diagnostics reported_later;
  const std::optional<JsonDocument> document = read_document(path, inputs, reported_later);
  if (!document) return outline;

  FileFinder files(inputs);
  const auto note = [&](JsonValue from, bool is_whole) {
    if (from.kind() != JsonKind::String) return;
    const std::string& file = files.find(split_address(from.text(), inputs).file).path;
    if (inputs.kind_of(file) != FileKind::Prefab) return;
    const auto [use, is_new] = outline.prefabs.try_emplace(file);
    if (is_new) use->second.first = from.location();
    if (is_whole) ++use->second.count;
  };
  const auto note_entity = [&](JsonValue entity) {
    if (const std::optional<JsonValue> from = entity.find("from")) note(*from, !takes_something_out(entity));
    for_each_substitution(entity, [&](std::string_view /*id*/, JsonValue from) { note(from, false); });
  };
  note_entity(document->root());
  if (const std::optional<JsonValue> children = document->root().find("entities")) {
    for (const JsonMember child : children->members()) {
      note_entity(child.value);
      ++outline.entities;
    }
  }
  return outline;
}

Nesting check_nesting(const std::string& path, FunctionRef<const PrefabOutline&(const std::string&)> outline_of,
                      const Limits& limits, Diagnostics& diagnostics) {
  NestingCheck::Size size;
  return NestingCheck(outline_of, limits, diagnostics).measure(path, size);
}

}  // namespace kiln::baker
