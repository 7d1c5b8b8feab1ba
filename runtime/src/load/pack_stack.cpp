#include "load/pack_stack.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "kiln/hash.hpp"
#include "load/directory.hpp"
#include "load/pack.hpp"

namespace kiln::detail {
namespace {

std::string hex_of(format::FileHash hash) {
  return ContentHash{hash.high, hash.low}.hex();
}

// Says why `packs[index]` does not go on the content `present`.
Error misfit_of(std::span<const Pack> packs, std::size_t index, format::FileHash present) {
  const Pack& patch = packs[index];
  const auto refusal = [&](std::initializer_list<std::string_view> cause) {
    return Error{ErrorCode::Incompatible, patch.name() + concat(cause)};
  };
  if (!patch.is_patch()) return refusal({" is a whole pack, not a patch"});
  for (const Pack& later : packs.subspan(index + 1)) {
    if (later.is_patch() && later.content() == patch.base()) {
      return refusal({" is out of order: it must come after ", later.name()});
    }
  }
  if (patch.content() == present) return refusal({" is already applied: the content is what it would make"});
  constexpr std::size_t kShownDigits = 8;
  return refusal({" is for another base: it patches content ", hex_of(patch.base()).substr(0, kShownDigits), ", but ",
                  index == 0 ? "the baked folder" : std::string_view(packs[index - 1].name()), " gives ",
                  hex_of(present).substr(0, kShownDigits), "; is an earlier patch missing?"});
}

class PackStack final : public Files {
 public:
  PackStack(std::shared_ptr<Files> loose, std::vector<Pack> packs, Bytes catalog)
      : loose_(std::move(loose)), packs_(std::move(packs)), catalog_(std::move(catalog)) {}

  Result<Bytes> open(std::string_view name) override {
    if (name == format::kCatalogFile) return catalog_;
    const std::optional<format::FileHash> hash = format::hash_in_name(name);
    return hash ? open_below(packs_.size(), *hash, name) : absent(name);
  }

  Result<> verify() override {
    Result<> sound = loose_ ? loose_->verify() : Result<>();
    for (auto pack = packs_.begin(); sound && pack != packs_.end(); ++pack) sound = pack->verify();
    return sound;
  }

 private:
  // Looks in the first `count` packs, the newest first. `name` is the file's, or that of a later version of it.
  Result<Bytes> open_below(std::size_t count, format::FileHash hash, std::string_view name) const {
    while (count != 0) {
      const Pack& pack = packs_[--count];
      const Pack::Entry* entry = pack.find(hash);
      if (entry == nullptr) continue;
      if (entry->encoding != format::Encoding::Delta) return pack.unpack(*entry, {}, name);
      const Result<Bytes> former = open_below(count, entry->former, name);
      return former ? pack.unpack(*entry, former->span(), name) : former;
    }
    if (!loose_) return absent(name);
    return loose_->open(name.ends_with(".kblob") ? format::blob_file(hex_of(hash))
                                                 : format::section_file(hex_of(hash)));
  }

  Error absent(std::string_view name) const {
    return {ErrorCode::NotFound, concat({packs_.back().name(), " has no ", name})};
  }

  std::shared_ptr<Files> loose_;
  std::vector<Pack> packs_;
  Bytes catalog_;
};

}  // namespace

Result<std::shared_ptr<Files>> stack_packs(std::shared_ptr<Files> loose, std::vector<std::unique_ptr<PackSource>> packs,
                                           Checksums checksums) {
  if (packs.empty()) return loose;
  const std::size_t first_patch = loose ? 0 : 1;
  if (packs.size() - first_patch > format::kMaxPatches) {
    return Error{ErrorCode::Limit,
                 concat({"at most ", std::to_string(format::kMaxPatches), " patches can be stacked"})};
  }
  std::vector<Pack> opened;
  for (std::unique_ptr<PackSource>& source : packs) {
    Result<Pack> pack = Pack::open(std::move(source), checksums);
    if (!pack) return pack.error();
    opened.push_back(*std::move(pack));
  }
  if (!loose && opened.front().is_patch()) {
    return Error{ErrorCode::Incompatible,
                 concat({opened.front().name(), " is a patch, and cannot be opened alone: open its base, and add it"})};
  }

  Result<Bytes> catalog = loose ? loose->open(format::kCatalogFile) : opened.front().unpack_catalog({});
  for (std::size_t index = first_patch; catalog && index < opened.size(); ++index) {
    const ContentHash hash = hash_content(catalog->span());
    const format::FileHash present{hash.high, hash.low};
    if (!opened[index].is_patch() || opened[index].base() != present) return misfit_of(opened, index, present);
    catalog = opened[index].unpack_catalog(*catalog);
  }
  if (!catalog) return catalog.error();
  return std::shared_ptr<Files>(std::make_shared<PackStack>(std::move(loose), std::move(opened), *std::move(catalog)));
}

}  // namespace kiln::detail
