// How one entity differs from what was baked, field by field; and that as bytes, which docs/formats.md describes.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_stream.hpp"
#include "base/space.hpp"
#include "journal/known_layout.hpp"
#include "load/identity.hpp"

namespace kiln::detail {

struct Change {
  enum class Kind : std::uint8_t { Changed, Added, Removed };

  const ComponentLayout& layout() const { return known->layout(); }

  std::shared_ptr<const KnownLayout> known;
  Kind kind = Kind::Changed;
  std::optional<bool> enabled;

  // Which leaves differ; empty if none does. A buffer differs whole.
  std::vector<bool> leaves;

  // One value, or a buffer's elements. A kiln.Entity is one more than a position in the references, or zero.
  std::vector<std::byte> values;
};

// Calls visit(bytes) for each value of that kind which the change sets.
template <class AnyChange, class Visit>
void each_leaf(AnyChange& change, FieldKind kind, const Visit& visit, bool skips_lazy = false) {
  for (std::size_t index = 0; index < change.leaves.size(); ++index) {
    const Leaf& leaf = change.known->leaves()[index];
    if (leaf.kind != kind || !change.leaves[index] || (skips_lazy && leaf.lazy)) continue;
    for (std::size_t at = leaf.offset; at < change.values.size(); at += change.layout().size) visit(&change.values[at]);
  }
}

struct Difference {
  enum class Fate : std::uint8_t { Stays, Destroyed, Detached };

  bool is_empty() const { return fate == Fate::Stays && changes.empty(); }
  bool changes_parent() const;

  std::string id;
  Fate fate = Fate::Stays;
  bool is_root = false;
  Space space;  // that took its scene to the world, when these places were right
  std::vector<Change> changes;
  std::vector<Reference> references;
};

// Numbers the layouts and spaces that differences name. Safe to use from several threads.
class Glossary {
 public:
  std::shared_ptr<const KnownLayout> know(const ComponentLayout& layout);

  std::string encode(const Difference& difference);
  std::optional<Difference> decode(std::string_view bytes) const;

  // Whether any difference that it has encoded sets an asset.
  bool names_assets() const { return names_assets_; }

  void write(ByteWriter& out) const;
  void read(ByteReader& in);

 private:
  std::uint32_t number_of(const std::shared_ptr<const KnownLayout>& known);
  std::uint32_t number_of(const Space& space);

  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<const KnownLayout>> layouts_;
  std::map<std::string_view, std::uint32_t> layout_numbers_;
  std::vector<Space> spaces_;
  std::map<std::string, std::uint32_t> space_numbers_;
  std::uint32_t last_space_ = 0;
  std::atomic<bool> names_assets_ = false;
};

// Saves asking the glossary for each entity. The layouts must last as long as it does.
class KnownLayouts {
 public:
  explicit KnownLayouts(Glossary& glossary) : glossary_(glossary) {}

  const std::shared_ptr<const KnownLayout>& of(const ComponentLayout& layout) {
    std::shared_ptr<const KnownLayout>& known = known_[&layout];
    if (known == nullptr) known = glossary_.know(layout);
    return known;
  }

 private:
  Glossary& glossary_;
  std::map<const ComponentLayout*, std::shared_ptr<const KnownLayout>> known_;
};

void write_placement(const Placement& placement, ByteWriter& out);
Placement read_placement(ByteReader& in);

}  // namespace kiln::detail
