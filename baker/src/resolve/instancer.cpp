#include "resolve/instancer.hpp"

#include <algorithm>

namespace kiln::baker {
namespace {

// A prefab's parents may come after their children, so each chain is followed up to a row whose fate is known.
std::vector<bool> with_descendants(std::span<const Placing> placings, std::span<const std::uint32_t> rows) {
  std::vector<bool> marked(placings.size());
  std::vector<bool> known(placings.size());
  for (const std::uint32_t row : rows) marked[row] = known[row] = true;
  std::vector<std::uint32_t> chain;
  for (std::uint32_t start = 0; start < placings.size(); ++start) {
    std::uint32_t row = start;
    for (; row != kNone && !known[row]; row = placings[row].parent_row) chain.push_back(row);
    for (const std::uint32_t below : chain) {
      marked[below] = row != kNone && marked[row];
      known[below] = true;
    }
    chain.clear();
  }
  return marked;
}

}  // namespace

std::span<const std::uint32_t> Instancer::add(std::string_view instance, const Resolved& brought,
                                              std::span<const std::uint32_t> removed, Edit edit) {
  const auto& [files, first_model] = adopt(brought);
  number_rows(brought, removed);
  for (std::uint32_t row = 0; row < brought.table.size(); ++row) {
    if (rows_[row] == kNone) continue;
    brought.table.copy_to(row, draft_);
    if (!brought.references.empty()) relocate_references(instance, brought, files);
    Placing placing = brought.placings[row];
    if (placing.parent_row != kNone) placing.parent_row = rows_[placing.parent_row];
    if (placing.model != kNone) placing.model += first_model;
    edit(row, draft_, placing);
    into_.table.append(below(instance, brought.table.id(row)), draft_);
    into_.placings.push_back(placing);
  }
  for (const auto& [row, id] : brought.former_ids) {
    if (rows_[row] != kNone) into_.former_ids.push_back({rows_[row], below(instance, id)});
  }
  return rows_;
}

const Instancer::Adopted& Instancer::adopt(const Resolved& brought) {
  const auto [entry, is_new] = adopted_.try_emplace(&brought);
  if (!is_new) return entry->second;
  entry->second.first_model = static_cast<std::uint32_t>(into_.models.size());
  into_.models.insert(into_.models.end(), brought.models.begin(), brought.models.end());
  into_.asset_sources.insert(brought.asset_sources.begin(), brought.asset_sources.end());
  for (const auto& [hash, text] : brought.names) into_.add_name(hash, text);
  if (brought.references.empty()) return entry->second;
  for (const std::string& file : brought.files) {
    const auto position = static_cast<std::uint32_t>(std::ranges::find(into_.files, file) - into_.files.begin());
    if (position == into_.files.size()) into_.files.push_back(file);
    entry->second.files.push_back(position);
  }
  return entry->second;
}

void Instancer::number_rows(const Resolved& brought, std::span<const std::uint32_t> removed) {
  const std::vector<bool> is_gone = removed.empty() ? std::vector<bool>() : with_descendants(brought.placings, removed);
  std::uint32_t next = into_.table.size();
  rows_.resize(brought.table.size());
  for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row] = !removed.empty() && is_gone[row] ? kNone : next++;
}

void Instancer::relocate_references(std::string_view instance, const Resolved& brought,
                                    std::span<const std::uint32_t> files) {
  const auto relocated = [&](ReferenceNumber number) -> ReferenceNumber {
    if (number == 0 || brought.references[number - 1].dangling) return 0;
    Reference& copy = into_.references.emplace_back(brought.references[number - 1]);
    if (copy.scene.empty()) copy.id = below(instance, copy.id);
    copy.origin.file = files[copy.origin.file];
    return into_.references.size();
  };
  for (const EntityDraft::Part& part : draft_.parts()) {
    const NamingFields& fields = vocabulary_.naming_fields(*part.component);
    const std::span<std::byte> value = draft_.bytes(part);
    for (const std::vector<FieldSlot>* slots : {&fields.entities, &fields.links}) {
      for_each_slot(*slots, part.component->layout, value.size(), [&](const FieldSlot& /*slot*/, std::size_t offset) {
        store_value(relocated(load_value<ReferenceNumber>(value, offset)), value, offset);
      });
    }
  }
}

const std::string& Instancer::below(std::string_view instance, std::string_view id) {
  if (id.empty()) return id_.assign(instance);
  if (instance.empty() || instance == kRootId) return id_.assign(id);
  return id_.assign(instance).append("/").append(id);
}

}  // namespace kiln::baker
