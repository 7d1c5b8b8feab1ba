#include "load/pack_stack.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "base/saturated.hpp"
#include "base/text.hpp"
#include "format/catalog_generated.h"
#include "kiln/hash.hpp"
#include "load/directory.hpp"
#include "load/pack.hpp"

namespace kiln::detail {
namespace {

// Of the catalog and the files that it names.
std::uint64_t size_of_output(const Bytes& catalog, const format::Header& header) {
  std::uint64_t size = catalog.size();
  const auto* directory = read_directory<format::Catalog>(catalog, header);
  if (directory == nullptr) return size;
  for (const format::Scene* scene : *directory->scenes()) {
    for (const format::SectionEntry* section : *scene->sections()) size = saturated_sum(size, section->size());
  }
  for (const format::Asset* asset : *directory->assets()) size = saturated_sum(size, asset->size());
  return size;
}

class PackStack final : public PackedFiles {
 public:
  explicit PackStack(const ContentOptions& options)
      : checksums_(options.checksums), allowance_(options.unpack_allowance) {}

  // `folder` is empty for the caller's files.
  Result<> start_with_folder(std::shared_ptr<Files> loose, std::string folder) {
    keep(loose);
    loose_ = std::move(loose);
    folder_ = std::move(folder);
    Result<Bytes> catalog = open_aligned(*loose_, format::kCatalogFile);
    if (!catalog) return catalog.error();
    catalog_ = *std::move(catalog);
    id_ = hash_content(catalog_.span());
    // Even on trust: a damaged catalog would pass for another base.
    const auto header =
        read_header(loose_path(format::kCatalogFile), catalog_, format::kCatalogMagic, Checksums::OnLoad);
    if (!header) return header.error();
    uncounted_folder_ = {catalog_, *header};
    return {};
  }

  Result<> start_with_pack(const ContentSource& source) {
    Result<Pack> pack = Pack::open(source, checksums_);
    if (!pack) return pack.error();
    if (!pack->info().base) return push(*std::move(pack), source);
    return Error{ErrorCode::Incompatible,
                 concat({source.name, " is a patch, and cannot be opened alone: open its base, and add it"})};
  }

  Result<> apply(const ContentSource& source, std::span<const ContentSource> later) {
    Result<Pack> patch = Pack::open(source, checksums_);
    if (!patch) return patch.error();
    if (patch->info().base != id_)
      return Error{ErrorCode::Incompatible, concat({source.name, " ", misfit_of(patch->info(), later)})};
    Result<> pushed = push(*std::move(patch), source);
    if (later.empty()) uncounted_folder_.reset();
    return pushed;
  }

  Result<Bytes> open(std::string_view name) override {
    if (name == format::kCatalogFile) return catalog_;
    const std::optional<ContentHash> hash = format::hash_in_name(name);
    if (!hash) return absent(packs_.back(), name);
    return open_below(packs_.size(), *hash, name);
  }

  std::vector<Result<Bytes>> open_together(std::span<const std::string> names, Executor* executor) override {
    std::vector<Result<Bytes>> opened(names.size(), Bytes());
    std::vector<std::vector<Pack::Wanted>> by_pack(packs_.size());
    std::vector<std::size_t> others;
    for (std::size_t index = 0; index < names.size(); ++index) {
      const std::optional<ContentHash> hash = format::hash_in_name(names[index]);
      const std::size_t height = hash ? height_of(packs_.size(), *hash) : 0;
      const Pack::Entry* entry = hash && height != 0 ? packs_[height - 1].find(*hash) : nullptr;
      if (entry != nullptr && entry->encoding != format::Encoding::Delta) {
        by_pack[height - 1].push_back({entry, names[index], &opened[index]});
      } else {
        others.push_back(index);
      }
    }
    for (std::size_t pack = 0; pack < packs_.size(); ++pack) packs_[pack].unpack_together(by_pack[pack], executor);
    parallel_for(executor, others.size(),
                 [&](std::size_t other) { opened[others[other]] = open(names[others[other]]); });
    return opened;
  }

  Result<> verify() override {
    for (const std::shared_ptr<Files>& files : sources_) {
      if (Result<> sound = files->verify(); !sound) return sound;
    }
    for (const Pack& pack : packs_) {
      if (Result<> sound = pack.verify(); !sound) return sound;
    }
    return {};
  }

 private:
  Result<> push(Pack pack, const ContentSource& source) {
    if (Result<> allowed = admit(pack); !allowed) return allowed;
    Result<Bytes> catalog = pack.mount(catalog_);
    if (!catalog) return catalog.error();
    catalog_ = *std::move(catalog);
    id_ = pack.info().id;
    packs_.push_back(std::move(pack));
    keep(source.files);
    return {};
  }

  // Before anything is decompressed. A patch may well make each of its base's files anew from a few bytes.
  Result<> admit(const Pack& pack) {
    const std::uint64_t allowed = saturated_sum(
        format::kUsualPackRatio * std::min(pack.packed_size(), UINT64_MAX / format::kUsualPackRatio), allowance_);
    const std::uint64_t size = pack.unpacked_size();
    if (size > allowed && uncounted_folder_) {
      size_below_ = saturated_sum(size_below_, size_of_output(uncounted_folder_->first, uncounted_folder_->second));
      uncounted_folder_.reset();
    }
    const bool fits = size <= saturated_sum(allowed, size_below_);
    size_below_ = saturated_sum(size_below_, size);
    if (fits) return {};
    return Error{ErrorCode::Limit, concat({pack.name(), " would unpack to ", std::to_string(size),
                                           " bytes, past the limit of ", std::to_string(allowance_),
                                           " (unpack_allowance) plus ", std::to_string(format::kUsualPackRatio),
                                           " times its size", pack.info().base ? " and the size of its base" : ""})};
  }

  void keep(const std::shared_ptr<Files>& files) {
    if (files && std::ranges::find(sources_, files) == sources_.end()) sources_.push_back(files);
  }

  std::string misfit_of(const PackInfo& patch, std::span<const ContentSource> later) const {
    if (!patch.base) return "is a whole pack, not a patch";
    for (const Pack& earlier : packs_) {
      if (earlier.info().base == patch.base && earlier.info().id == patch.id) {
        return concat({"is already applied: it is the same patch as ", earlier.name(), " before it"});
      }
    }
    for (const ContentSource& source : later) {
      const Result<PackInfo> other = read_pack_info(source);
      if (other && other->base && other->id == patch.base) return "is out of order: it must come after " + source.name;
    }
    if (patch.id == id_) return "is already applied: the content is what it would make";
    constexpr std::size_t kShownDigits = 8;
    return concat({"is for another base: it patches content ", patch.base->hex().substr(0, kShownDigits), ", but ",
                   packs_.empty() ? "the baked folder" : std::string_view(packs_.back().name()), " gives ",
                   id_.hex().substr(0, kShownDigits), "; is an earlier patch missing?"});
  }

  // How many of the first `count` packs are left when those above the newest that holds the file are taken away.
  std::size_t height_of(std::size_t count, ContentHash hash) const {
    while (count != 0 && packs_[count - 1].find(hash) == nullptr) --count;
    return count;
  }

  // Looks in the first `count` packs, and then among the loose files.
  Result<Bytes> open_below(std::size_t count, ContentHash hash, std::string_view name) const {
    const std::size_t height = height_of(count, hash);
    if (height == 0) return loose_ ? loose_->open(name) : absent(packs_[count == 0 ? 0 : count - 1], name);
    const Pack& pack = packs_[height - 1];
    const Pack::Entry& entry = *pack.find(hash);
    if (entry.encoding != format::Encoding::Delta) return pack.unpack(entry, {}, name);

    const std::string hex = entry.former.hex();
    const Result<Bytes> former = open_former(
        height - 1, entry.former, name.ends_with(".kblob") ? format::blob_file(hex) : format::section_file(hex));
    return former ? pack.unpack(entry, former->span(), name) : former;
  }

  // Checked, or its damage would show in the file that is made from it.
  Result<Bytes> open_former(std::size_t count, ContentHash hash, std::string_view name) const {
    Result<Bytes> bytes = open_below(count, hash, name);
    if (!bytes || hash_content(bytes->span()) == hash) return bytes;
    const std::size_t height = height_of(count, hash);
    return height == 0 ? damaged(loose_path(name), "it fails its checksum")
                       : damaged(packs_[height - 1].name(), concat({name, " fails its checksum"}));
  }

  std::string loose_path(std::string_view name) const { return concat({folder_, folder_.empty() ? "" : "/", name}); }

  static Error absent(const Pack& pack, std::string_view name) {
    return {ErrorCode::NotFound, concat({pack.name(), " has no ", name})};
  }

  Checksums checksums_;
  std::uint64_t allowance_;
  std::uint64_t size_below_ = 0;                                      // of all that the next patch lies on, unpacked
  std::optional<std::pair<Bytes, format::Header>> uncounted_folder_;  // its catalog: few patches need its size
  std::shared_ptr<Files> loose_;                                      // null if the base is a pack
  std::string folder_;
  std::vector<Pack> packs_;                      // oldest first
  std::vector<std::shared_ptr<Files>> sources_;  // that any of it is read through, each once
  Bytes catalog_;
  ContentHash id_;
};

}  // namespace

Result<std::shared_ptr<PackedFiles>> stack_packs(const ContentSource& base, std::shared_ptr<Files> loose,
                                                 const ContentOptions& options) {
  const std::span<const ContentSource> patches = options.patches;
  if (patches.size() > format::kMaxPatches) {
    return Error{ErrorCode::Limit,
                 concat({"at most ", std::to_string(format::kMaxPatches), " patches can be stacked"})};
  }
  const auto stack = std::make_shared<PackStack>(options);
  Result<> done = loose ? stack->start_with_folder(std::move(loose), base.name) : stack->start_with_pack(base);
  for (std::size_t index = 0; done && index < patches.size(); ++index) {
    done = stack->apply(patches[index], patches.subspan(index + 1));
  }
  if (!done) return done.error();
  return std::shared_ptr<PackedFiles>(stack);
}

}  // namespace kiln::detail
