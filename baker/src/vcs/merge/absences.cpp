#include "vcs/merge/absences.hpp"

#include "vcs/renames.hpp"

namespace kiln::baker::vcs {

std::optional<Evidence> Absences::of(std::string_view id) {
  const std::string_view outer = outermost_id(id);
  Slot* entity = entities_.find(outer);
  if (entity == nullptr) return id != "." && is_variant_ ? inside(entities_.file(), id) : std::nullopt;
  if (!View(*entity, version_)) return Evidence{entity};
  return outer.size() == id.size() ? std::nullopt : inside(*entity, id.substr(outer.size() + 1));
}

std::optional<Evidence> Absences::inside(Slot& instance, std::string_view id) {
  const View view(instance, version_);
  if (!view["from"]) return Evidence{&instance, {"from"}};
  const auto [removed, is_new] = removed_.try_emplace(&instance);
  if (is_new) {
    view["overrides"].each([&ids = removed->second](std::string_view key, const View& override) {
      if (override.is(JsonKind::Null)) ids.insert(key);
    });
  }
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = id.find('/', end + 1);
    if (removed->second.contains(id.substr(0, end))) return Evidence{&instance, {"overrides", id.substr(0, end)}};
  }
  return std::nullopt;
}

}  // namespace kiln::baker::vcs
