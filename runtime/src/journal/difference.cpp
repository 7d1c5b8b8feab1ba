#include "journal/difference.hpp"

#include <algorithm>

#include "kiln/components.hpp"

namespace kiln::detail {
namespace {

// The two low bits of a change's flags are its kind.
constexpr unsigned kSwitches = 4;
constexpr unsigned kSwitchesOn = 8;
constexpr unsigned kHasValues = 16;

// Those of a difference's are its fate.
constexpr unsigned kIsRoot = 4;

// In place of a reference's kind: it is into a copy that does not remember, whose instance follows. No save has one.
constexpr unsigned kIntoInstance = 3;

// Of the components that one difference changes. Each takes a whole value in memory, and perhaps three bytes in a save.
constexpr std::size_t kMostEntityBytes = std::size_t{64} << 20;

void write_reference(const Reference& reference, ByteWriter& out) {
  const CopyName& copy = reference.copy;
  out.count(copy.instance != 0 ? kIntoInstance : static_cast<unsigned>(reference.kind));
  for (const std::uint64_t number : {copy.scene.hash, copy.key, reference.id}) out.count(number);
  if (copy.instance != 0) out.count(copy.instance);
}

Reference read_reference(ByteReader& in) {
  const unsigned kind = in.below(kIntoInstance + 1);
  Reference reference{kind == kIntoInstance ? Reference::Kind::Baked : static_cast<Reference::Kind>(kind),
                      {{in.count()}, in.count()},
                      in.count()};
  if (kind == kIntoInstance) reference.copy.instance = in.below(UINT32_MAX);
  return reference;
}

void write_change(const Change& change, ByteWriter& out) {
  out.count(static_cast<unsigned>(change.kind) | (change.enabled ? kSwitches : 0) |
            (change.enabled.value_or(false) ? kSwitchesOn : 0) | (change.leaves.empty() ? 0 : kHasValues));
  if (change.leaves.empty()) return;
  if (change.layout().storage == Storage::Buffer) {
    out.count(change.values.size());
    return out.raw(change.values);
  }
  const std::size_t mask = out.bytes.size();
  out.bytes.append((change.leaves.size() + 7) / 8, '\0');
  for (std::size_t index = 0; index < change.leaves.size(); ++index) {
    if (!change.leaves[index]) continue;
    char& bits = out.bytes[mask + index / 8];
    bits = static_cast<char>(bits | 1 << index % 8);
    const Leaf& leaf = change.known->leaves()[index];
    out.raw(std::span(change.values).subspan(leaf.offset, leaf.size));
  }
}

void read_change(Change& change, ByteReader& in) {
  const unsigned flags = in.below(2 * kHasValues);
  const ComponentLayout& layout = change.layout();
  const std::vector<Leaf>& leaves = change.known->leaves();
  if ((flags & 3) == 3 || ((flags & kHasValues) != 0 && leaves.empty())) return in.fail();
  change.kind = static_cast<Change::Kind>(flags & 3);
  if ((flags & kSwitches) != 0) change.enabled = (flags & kSwitchesOn) != 0;
  if ((flags & kHasValues) == 0) return;
  change.leaves.assign(leaves.size(), true);
  if (layout.storage == Storage::Buffer) {
    const std::span<const std::byte> elements = std::as_bytes(std::span(in.text()));
    if (elements.size() % layout.size != 0 || elements.size() > INT32_MAX) return in.fail();
    return change.values.assign(elements.begin(), elements.end());
  }
  change.values.assign(std::as_bytes(layout.defaults).begin(), std::as_bytes(layout.defaults).end());
  const std::string_view mask = in.raw((leaves.size() + 7) / 8);
  for (std::size_t index = 0; index < leaves.size() && in.is_sound(); ++index) {
    change.leaves[index] = (mask[index / 8] >> index % 8 & 1) != 0;
    if (change.leaves[index]) in.raw(std::span(change.values).subspan(leaves[index].offset, leaves[index].size));
  }
}

}  // namespace

bool Difference::changes_parent() const {
  return std::ranges::any_of(changes,
                             [](const Change& change) { return change.layout().id == layout_of<Parent>().id; });
}

void write_placement(const Placement& placement, ByteWriter& out) {
  out.value(placement.position);
  out.value(placement.rotation);
  out.value(placement.scale);
}

Placement read_placement(ByteReader& in) {
  const Placement placement{in.value<DVec3>(), in.value<Quat>(), in.value<float>()};
  if (!is_sound(placement)) in.fail();
  return placement;
}

std::shared_ptr<const KnownLayout> Glossary::know(const ComponentLayout& layout) {
  const std::string bytes = KnownLayout::encode(layout);
  const std::lock_guard lock(mutex_);
  const auto found = layout_numbers_.find(bytes);
  return layouts_[found != layout_numbers_.end() ? found->second : number_of(KnownLayout::decode(bytes))];
}

std::uint32_t Glossary::number_of(const std::shared_ptr<const KnownLayout>& known) {
  const auto [entry, is_new] = layout_numbers_.try_emplace(known->bytes(), layouts_.size());
  if (is_new) layouts_.push_back(known);
  return entry->second;
}

std::uint32_t Glossary::number_of(const Space& space) {
  if (last_space_ < spaces_.size() && spaces_[last_space_] == space) return last_space_;
  ByteWriter key;
  write_placement(space.placement(), key);
  const auto [entry, is_new] = space_numbers_.try_emplace(key.bytes, spaces_.size());
  if (is_new) spaces_.push_back(space);
  return last_space_ = entry->second;
}

std::string Glossary::encode(const Difference& difference) {
  const std::lock_guard lock(mutex_);
  ByteWriter out;
  out.text(difference.id);
  out.count(static_cast<unsigned>(difference.fate) | (difference.is_root ? kIsRoot : 0));
  out.count(difference.changes.size());
  if (difference.changes.empty()) return std::move(out.bytes);
  out.count(number_of(difference.space));
  for (const Change& change : difference.changes) {
    out.count(number_of(change.known));
    write_change(change, out);
    each_leaf(change, FieldKind::Asset, [&](const std::byte* /*field*/) { names_assets_ = true; });
  }
  out.count(difference.references.size());
  for (const Reference& reference : difference.references) write_reference(reference, out);
  out.bytes.shrink_to_fit();
  return std::move(out.bytes);
}

std::optional<Difference> Glossary::decode(std::string_view bytes) const {
  const std::lock_guard lock(mutex_);
  ByteReader in(bytes);
  Difference difference{.id = std::string(in.text())};
  const unsigned flags = in.below(2 * kIsRoot);
  if ((flags & 3) == 3) return std::nullopt;
  difference.fate = static_cast<Difference::Fate>(flags & 3);
  difference.is_root = (flags & kIsRoot) != 0;
  const std::uint32_t changes = in.below(UINT16_MAX);
  if (changes == 0) return in.is_done() ? std::optional(std::move(difference)) : std::nullopt;

  const std::uint32_t space = in.below(spaces_.size());
  for (std::size_t value_bytes = 0; difference.changes.size() < changes;) {
    const std::uint32_t layout = in.below(layouts_.size());
    if (!in.is_sound()) return std::nullopt;
    value_bytes += layouts_[layout]->layout().size;
    if (value_bytes > kMostEntityBytes) return std::nullopt;
    Change& change = difference.changes.emplace_back(Change{layouts_[layout]});
    read_change(change, in);
    each_leaf(change, FieldKind::Boolean, [&](const std::byte* field) {
      if (*field > std::byte{1}) in.fail();
    });
  }
  difference.space = spaces_[space];
  for (std::uint32_t left = in.length(); left != 0; --left) difference.references.push_back(read_reference(in));
  return in.is_done() ? std::optional(std::move(difference)) : std::nullopt;
}

void Glossary::write(ByteWriter& out) const {
  const std::lock_guard lock(mutex_);
  out.count(layouts_.size());
  for (const auto& known : layouts_) out.text(known->bytes());
  out.count(spaces_.size());
  for (const Space& space : spaces_) write_placement(space.placement(), out);
}

void Glossary::read(ByteReader& in) {
  const std::lock_guard lock(mutex_);
  for (std::uint32_t left = in.length(); left != 0 && in.is_sound(); --left) {
    if (layouts_.emplace_back(KnownLayout::decode(in.text())) == nullptr) in.fail();
  }
  for (std::uint32_t left = in.length(); left != 0 && in.is_sound(); --left)
    spaces_.emplace_back(read_placement(in), DVec3(0));
}

}  // namespace kiln::detail
