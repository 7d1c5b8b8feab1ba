#include "journal/journal.hpp"

#include <utility>

namespace kiln::detail {

void Journal::put(Section& section, std::uint64_t id, std::string bytes, Entity detached) {
  CopyJournal& copy = copies[section.setting().copy];
  const std::uint64_t content = content_of(section.file().entry());
  copy.entries[id] = {std::move(bytes), content, detached};
  copy.section_names.try_emplace(content, section.file().name());
}

void Journal::drop_if_unneeded(const SectionSetting& setting) {
  const std::lock_guard lock(mutex);
  const CopyJournal& copy = copies[setting.copy];
  if (!setting.remembers || (copy.entries.empty() && copy.groups.empty())) copies.erase(setting.copy);
}

}  // namespace kiln::detail
