#include "schema/name_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {

NameIndex::NameIndex(std::string_view kind, std::vector<const Compound*> compounds,
                     std::span<const Compound* const> others)
    : kind_(kind), compounds_(std::move(compounds)) {
  Claims full;
  Claims brief;
  Claims former_full;
  Claims former_brief;
  for (std::uint32_t position = 0; position < compounds_.size(); ++position) {
    const Compound& compound = *compounds_[position];
    full[compound.full_name].push_back(position);
    brief[compound.name].push_back(position);
    for (const std::string_view name : split_names(compound.renamed_from)) {
      former_full[name].push_back(position);
      std::vector<std::uint32_t>& claimants = former_brief[short_name(name)];
      if (claimants.empty() || claimants.back() != position) claimants.push_back(position);
    }
  }
  grant(full);
  grant(brief);
  for (const auto& [name, position] : positions_) names_.push_back(name);
  std::ranges::sort(names_);
  grant(former_full);
  grant(former_brief);
  for (const Compound* other : others) {
    others_.emplace(other->full_name, other);
    others_.emplace(other->name, other);
  }
}

void NameIndex::grant(const Claims& claims) {
  for (const auto& [name, claimants] : claims) {
    if (shared_.contains(name) || positions_.contains(name)) continue;
    if (claimants.size() == 1) {
      positions_.emplace(name, claimants[0]);
    } else {
      shared_.emplace(name, claimants);
    }
  }
}

std::optional<std::uint32_t> NameIndex::find(std::string_view name) const {
  const auto found = positions_.find(name);
  if (found == positions_.end()) return std::nullopt;
  return found->second;
}

std::optional<std::uint32_t> NameIndex::resolve(std::string_view scope, std::string_view name) const {
  for (; !scope.empty(); scope = scope_of(scope)) {
    if (const std::optional<std::uint32_t> position = find(qualified(scope, name))) return position;
  }
  return find(name);
}

std::optional<std::string> NameIndex::explain(std::string_view name) const {
  if (const auto shared = shared_.find(name); shared != shared_.end()) {
    constexpr std::size_t kMostListed = 8;
    std::vector<std::string> meanings;
    for (const std::uint32_t position : shared->second) {
      if (meanings.size() < kMostListed) meanings.push_back(in_quotes(compounds_[position]->full_name));
    }
    std::ranges::sort(meanings);
    std::string list;
    for (const std::string& meaning : meanings) list += (list.empty() ? "" : " or ") + meaning;
    return fmt::format("more than one {} is called {}; write {}", kind_, in_quotes(name), list);
  }
  if (const auto other = others_.find(name); other != others_.end()) {
    return fmt::format("{} is not a {}; only a table marked ({}) is", other->second->full_name, kind_, kind_);
  }
  return std::nullopt;
}

}  // namespace kiln::baker
