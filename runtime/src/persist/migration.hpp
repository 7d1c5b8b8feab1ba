// Fits differences to content and schemas that have changed since, and lists what no longer applies.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "journal/journal.hpp"
#include "kiln/saves.hpp"

namespace kiln::detail {

class Migration {
 public:
  Migration(Store& store, std::shared_ptr<const Catalog> catalog, Glossary& glossary)
      : store_(store), catalog_(std::move(catalog)), layouts_(glossary) {}

  // To the program's layouts, or else the catalog's; and to the present paths of scenes and assets. `whose` names the
  // scene, for losses.
  void update(Difference& difference, const Loss& whose);

  // Drops its changes to components that the entity no longer has.
  void fit(Difference& difference, std::span<const ComponentLayout* const> components, const Loss& whose);

  // Finds the entities whose sections have changed, under their present ids, and drops those that are gone. Their
  // differences are `glossary`'s. It reads the sections of the same names first, and then as many as it takes.
  Result<> relocate(CopyJournal& journal, InstanceKey key, const format::Scene& scene, Glossary& glossary);

  void lose(const Loss& whose, Loss::Kind kind, std::string_view entity = {}, std::string_view component = {},
            std::string_view field = {});
  std::vector<Loss> take_losses();

 private:
  using Entries = std::unordered_map<std::uint64_t, JournalEntry>;

  // Each loss repeats names that a save has only once.
  static constexpr std::size_t kMostLossBytes = std::size_t{128} << 20;
  bool lists_losses() const { return loss_bytes_ < kMostLossBytes; }

  const std::shared_ptr<const KnownLayout>& successor_of(const std::shared_ptr<const KnownLayout>& known);
  Result<> search(const format::SectionEntry& entry, Entries& displaced, CopyJournal& journal, Glossary& glossary,
                  const Loss& whose);

  Store& store_;
  std::shared_ptr<const Catalog> catalog_;
  KnownLayouts layouts_;
  std::map<std::shared_ptr<const KnownLayout>, std::shared_ptr<const KnownLayout>> successors_;
  std::vector<Loss> losses_;
  std::size_t loss_bytes_ = 0;
};

}  // namespace kiln::detail
