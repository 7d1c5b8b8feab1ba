#include "resolve/written_ids.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "resolve/instancer.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {

bool check_id(JsonValue id, Diagnostics& diagnostics) {
  const std::string_view text = id.text();
  const char* problem = text.empty()      ? "an id cannot be empty"
                        : text == kRootId ? "\".\" cannot be an id: it means a prefab's root"
                        : text.find('/') != std::string_view::npos
                            ? "an id cannot contain \"/\", which leads into an instance"
                            : nullptr;
  if (problem != nullptr) diagnostics.error(id.location(), problem);
  return problem == nullptr;
}

void add_former_ids(JsonValue renamed_from, std::uint32_t first_row, Resolved& into, const Limits& limits,
                    Diagnostics& diagnostics) {
  std::vector<JsonValue> names = read_strings(renamed_from, "\"renamed_from\"", diagnostics);
  std::erase_if(names, [&](JsonValue name) { return !check_id(name, diagnostics); });
  std::vector<FormerId>& all = into.former_ids;
  const auto first = std::ranges::lower_bound(all, first_row, {}, &FormerId::row) - all.begin();
  std::vector<FormerId> known(all.begin() + first, all.end());
  std::size_t most = 0;  // that one entity has so far
  for (std::size_t index = 0, run = 0; index < known.size(); ++index) {
    run = index != 0 && known[index].row == known[index - 1].row ? run + 1 : 1;
    most = std::max(most, run);
  }
  if (most + names.size() * (most + 1) > limits.former_ids) {
    diagnostics.error(
        renamed_from.location(),
        fmt::format("with the renames inside it, this gives an entity more than the limit of {} former ids{}",
                    limits.former_ids, limits.advice(&Limits::former_ids)));
    return;
  }

  for (std::uint32_t row = first_row; row < into.table.size(); ++row)
    known.push_back({row, std::string(into.table.id(row))});
  const std::size_t own_length = into.table.id(first_row).size();
  for (const JsonValue name : names) {
    for (const auto& [row, id] : known) all.push_back({row, std::string(name.text()).append(id, own_length)});
  }
  std::stable_sort(all.begin() + first, all.end(), [](const FormerId& a, const FormerId& b) { return a.row < b.row; });
}

}  // namespace kiln::baker
