// One checked walk over a blob serves both to verify it and to list its assets.
#include <flatbuffers/verifier.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <string>

#include "kiln/blob_layout.hpp"
#include "kiln/blob_view.hpp"

namespace kiln::detail {
namespace {

struct FoundAssets {
  std::vector<Asset> eager;
  std::vector<Asset> lazy;
};

// Places are offsets into the blob. The verifier bounds the recursion.
class BlobWalk {
 public:
  BlobWalk(std::span<const std::byte> bytes, FoundAssets* assets)
      : bytes_(bytes),
        verifier_(address(0), bytes.size(), kMaxBlobNesting, std::numeric_limits<flatbuffers::uoffset_t>::max()),
        budget_(bytes.size()),
        assets_(assets) {}

  bool root(const BlobTable& type) {
    const std::size_t place = follow(0);
    return place != 0 && table(type, place);
  }

 private:
  const std::uint8_t* address(std::size_t place) const {
    return reinterpret_cast<const std::uint8_t*>(bytes_.data()) + place;
  }

  // Zero if the offset at `place` is bad.
  std::size_t follow(std::size_t place) const {
    const flatbuffers::uoffset_t offset = verifier_.VerifyOffset(place);
    return offset == 0 ? 0 : place + offset;
  }

  // A written blob has a byte for each step of the walk. One that takes more steps reaches its parts by many paths,
  // which could multiply without end.
  bool spend(std::size_t steps) {
    if (steps > budget_) return false;
    budget_ -= steps;
    return true;
  }

  bool table(const BlobTable& type, std::size_t place) {
    if (!verifier_.VerifyTableStart(address(place))) return false;
    const TableView view(bytes_.data() + place);
    for (const BlobField& field : type.fields) {
      const std::byte* found = view.find(field.slot);
      if (found != nullptr && !member(field, found - bytes_.data())) return false;
    }
    return verifier_.EndTable();
  }

  bool member(const BlobField& field, std::size_t place) {
    if (field.vector) return vector(field, follow(place));
    if (field.shape == BlobShape::Value) return verifier_.Verify(place, field.size) && values(field, place, 1);
    return target(field, follow(place));
  }

  bool target(const BlobField& field, std::size_t place) {
    if (place == 0 || !spend(1) || !verifier_.Verify<flatbuffers::uoffset_t>(place)) return false;
    if (field.shape == BlobShape::Table) return table(*field.table, place);
    return verifier_.VerifyString(reinterpret_cast<const flatbuffers::String*>(address(place)));
  }

  bool vector(const BlobField& field, std::size_t place) {
    constexpr std::size_t kWord = sizeof(flatbuffers::uoffset_t);
    const bool of_values = field.shape == BlobShape::Value;
    if (place == 0 || !verifier_.VerifyVectorOrString(address(place), of_values ? field.size : kWord)) return false;
    const std::size_t count = detail::load<std::uint32_t>(bytes_.data() + place);
    if (of_values) return count == 0 || values(field, place + kWord, count);
    for (std::size_t index = 1; index <= count; ++index) {
      if (!target(field, follow(place + index * kWord))) return false;
    }
    return true;
  }

  bool values(const BlobField& field, std::size_t place, std::size_t count) {
    if (!verifier_.VerifyAlignment(place, field.alignment)) return false;
    for (const BlobPart& part : field.parts) {
      const bool is_bool = part.kind == BlobPart::Kind::Boolean;
      if (part.kind == BlobPart::Kind::Padding || (!is_bool && assets_ == nullptr)) continue;
      if (!spend(count * part.size)) return false;
      for (std::size_t index = 0; index < count; ++index) {
        const auto run = bytes_.subspan(place + index * field.size + part.offset, part.size);
        if (!is_bool) {
          collect(run, part.kind == BlobPart::Kind::LazyAsset ? assets_->lazy : assets_->eager);
        } else if (std::ranges::any_of(run, [](std::byte value) { return value > std::byte{1}; })) {
          return false;  // reading it as a bool would be undefined
        }
      }
    }
    return true;
  }

  static void collect(std::span<const std::byte> run, std::vector<Asset>& assets) {
    for (std::size_t at = 0; at < run.size(); at += sizeof(Asset)) {
      if (const auto asset = detail::load<Asset>(&run[at])) assets.push_back(asset);
    }
  }

  std::span<const std::byte> bytes_;
  flatbuffers::Verifier verifier_;
  std::size_t budget_;
  FoundAssets* assets_;
};

bool walk(const BlobLayout& layout, std::span<const std::byte> bytes, FoundAssets* assets) {
  const bool aligned = reinterpret_cast<std::uintptr_t>(bytes.data()) % kBlobAlignment == 0;
  return aligned && bytes.size() <= kMaxBlobSize && BlobWalk(bytes, assets).root(*layout.root);
}

FoundAssets find_assets(const BlobLayout& layout, std::span<const std::byte> bytes) {
  FoundAssets found;
  if (!walk(layout, bytes, &found)) return {};
  for (std::vector<Asset>* assets : {&found.eager, &found.lazy}) {
    std::sort(assets->begin(), assets->end());
    assets->erase(std::unique(assets->begin(), assets->end()), assets->end());
  }
  return found;
}

}  // namespace

std::vector<Asset> assets_in(const BlobLayout& layout, std::span<const std::byte> bytes) {
  return find_assets(layout, bytes).eager;
}

std::vector<Asset> lazy_assets_in(const BlobLayout& layout, std::span<const std::byte> bytes) {
  const FoundAssets found = find_assets(layout, bytes);
  std::vector<Asset> lazy;
  std::ranges::set_difference(found.lazy, found.eager, std::back_inserter(lazy));
  return lazy;
}

}  // namespace kiln::detail

kiln::Result<> kiln::verify_blob(const BlobLayout& layout, std::span<const std::byte> bytes) {
  if (detail::walk(layout, bytes, nullptr)) return {};
  return Error{ErrorCode::Damaged, "the bytes are not a valid " + std::string(layout.name)};
}
