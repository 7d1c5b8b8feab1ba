#include "kiln/baker/pack.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <new>

#include "base/threads.hpp"
#include "format/pack_filters.hpp"
#include "format/section_generated.h"
#include "kiln/hash.hpp"
#include "pack/compressor.hpp"
#include "pack/destination.hpp"
#include "pack/dictionary.hpp"
#include "pack/pack_file.hpp"
#include "pack/packing_list.hpp"
#include "pack/unpack_budget.hpp"

namespace kiln::baker {
namespace {

// The dictionary is chosen from about this much, spread evenly over the files. Each gives as much as it could hold.
constexpr std::uint64_t kSampledBytes = std::uint64_t{24} << 20;
constexpr std::uint64_t kLargestSample = kDictionarySize;

// Notes in `entry` where it did so.
Bytes without_id_hashes(const Bytes& section, format::PackEntry& entry) {
  const auto header = format::value_at<format::Header>(section.span(), 0);
  if (header.body_offset() > section.size() || header.directory_size >= FLATBUFFERS_MAX_BUFFER_SIZE) return section;
  std::vector<std::byte> bytes(section.span().begin(), section.span().end());
  const auto* directory = reinterpret_cast<const std::uint8_t*>(bytes.data()) + sizeof header;
  if (!flatbuffers::Verifier(directory, header.directory_size).VerifyBuffer<format::Section>(nullptr)) return section;

  const format::TextTable& ids = *flatbuffers::GetRoot<format::Section>(directory)->ids();
  entry.ids_offset = static_cast<std::uint32_t>(header.body_offset() + ids.region().offset());
  entry.id_count = static_cast<std::uint32_t>(ids.count());
  format::toggle_id_hashes(bytes, entry.ids_offset, entry.id_count, hash_name);
  return Bytes::adopt(std::move(bytes));
}

class Packer {
 public:
  Packer(const Content& content, const PackOptions& options)
      : content_(content),
        options_(options),
        files_(packing_list(content, options.base)),
        dictionary_(choose_dictionary(samples())),
        compressor_(options.level, dictionary_) {}

  Result<PackReport> write(PackFile& file) {
    if (files_.size() + format::kFirstFileEntry > format::kMaxPackEntries) {
      return Error{ErrorCode::Limit, fmt::format("a pack has at most {} entries", format::kMaxPackEntries)};
    }
    const Result<PackedEntry> catalog = pack_catalog();
    if (!catalog) return catalog.error();
    Result<> done = file.append({{.size = dictionary_.size(), .encoding = format::Encoding::Compressed},
                                 Compressor(options_.level).compress(dictionary_)});
    if (done) done = file.append(*catalog);
    if (done) done = append_files(file);
    if (done) done = append_deferred(file);
    const Result<std::uint64_t> size = done ? file.finish() : done.error();
    if (!size) return size.error();

    PackReport report{.bytes = catalog->entry.size, .packed_bytes = *size};
    for (const FileToPack& packed : files_) {
      ++(packed.is_section ? report.sections : report.blobs);
      report.bytes += packed.size;
    }
    return report;
  }

 private:
  bool is_stored(const FileToPack& file) const { return options_.store || file.size > format::kMaxDecompressedSize; }

  std::vector<std::vector<std::byte>> samples() const {
    const auto share_of = [&](const FileToPack& file) {
      return is_stored(file) || file.former ? 0 : std::min(file.size, kLargestSample);
    };
    std::uint64_t total = 0;
    for (const FileToPack& file : files_) total += share_of(file);
    const std::uint64_t stride = total / kSampledBytes + 1;
    std::vector<const FileToPack*> sampled;
    std::uint64_t passed = 0;
    std::uint64_t taken = 0;
    for (const FileToPack& file : files_) {
      passed += share_of(file);
      if (share_of(file) == 0 || taken * stride >= passed) continue;
      taken += share_of(file);
      sampled.push_back(&file);
    }

    std::vector<std::vector<std::byte>> starts(sampled.size());
    tbb::parallel_for(std::size_t{0}, sampled.size(), [&](std::size_t index) {
      const Result<Bytes> bytes = read_checked(content_, *sampled[index]);
      if (!bytes) return;  // it is reported when its turn comes
      format::PackEntry unused;
      const Bytes filtered = sampled[index]->is_section ? without_id_hashes(*bytes, unused) : *bytes;
      starts[index].assign(filtered.data(), filtered.data() + share_of(*sampled[index]));
    });
    return starts;
  }

  Result<PackedEntry> pack_catalog() {
    const Bytes catalog = *content_.file(format::kCatalogFile);
    // The content may have been opened on trust.
    if (checksum(catalog.span().subspan(sizeof(format::Header))) !=
        format::value_at<format::Header>(catalog.span(), 0).directory_checksum) {
      return Error{ErrorCode::Damaged, fmt::format("{} is damaged: it fails its checksum", format::kCatalogFile)};
    }
    format::PackEntry entry{.hash = content_.id(), .size = catalog.size()};
    if (!options_.base && options_.store) return PackedEntry(entry, catalog);

    const Bytes former = options_.base ? *options_.base->file(format::kCatalogFile) : Bytes();
    const std::vector<std::byte> steps = format::CatalogOffsets::in_steps(catalog.span());
    const Bytes frame = options_.base
                            ? compressor_.compress_against(format::CatalogOffsets::in_steps(former.span()), steps)
                            : compressor_.compress(steps);
    if (options_.base) {
      entry.former = options_.base->id();
      budget_.add_former(entry.former, former.size());
    }
    if (entry.size > format::largest_compressed_catalog(frame.size(), former.size()) ||
        !budget_.spend(entry.size, frame.size()))
      return PackedEntry(entry, catalog);
    entry.encoding = options_.base ? format::Encoding::Delta : format::Encoding::Compressed;
    return PackedEntry(entry, frame);
  }

  Result<PackedEntry> store(const FileToPack& file) const {
    const Result<Bytes> bytes = read_checked(content_, file);
    if (!bytes) return bytes.error();
    return PackedEntry({.hash = file.hash, .size = file.size}, *bytes);
  }

  Result<PackedEntry> pack_file(const FileToPack& file) {
    if (is_stored(file)) return store(file);
    const Result<Bytes> bytes = read_checked(content_, file);
    if (!bytes) return bytes.error();
    if (!options_.base || !file.former) return compress_whole(file, *bytes);

    const Result<Bytes> former = read_checked(*options_.base, *file.former);
    if (!former) return Error{former.error().code, "in the base, " + former.error().message};
    const PackedEntry delta(
        {.hash = file.hash, .former = file.former->hash, .size = file.size, .encoding = format::Encoding::Delta},
        compressor_.compress_against(former->span(), bytes->span()));
    constexpr std::uint64_t kTinyShare = 256;
    if (delta.bytes.size() <= file.size / kTinyShare) return delta;
    // Every reader of a delta opens the former file too, so it must save a quarter.
    const PackedEntry whole = compress_whole(file, *bytes);
    return 4 * delta.bytes.size() <= 3 * whole.bytes.size() ? delta : whole;
  }

  PackedEntry compress_whole(const FileToPack& file, const Bytes& bytes) {
    format::PackEntry entry{.hash = file.hash, .size = file.size, .encoding = format::Encoding::Compressed};
    const Bytes filtered = file.is_section ? without_id_hashes(bytes, entry) : bytes;
    return {entry, compressor_.compress(filtered.span())};
  }

  // In the order of the list, so that the same files are stored at any thread count.
  Result<> append_or_defer(PackFile& pack, const FileToPack& file, const PackedEntry& packed) {
    if (file.former) budget_.add_former(file.former->hash, file.former->size);
    if (budget_.spend(file.size, packed.bytes.size())) return pack.append(packed);
    deferred_.push_back(&file);
    return {};
  }

  // The other files may have paid for them by now. One that they have not is stored.
  Result<> append_deferred(PackFile& pack) {
    for (const FileToPack* file : deferred_) {
      Result<PackedEntry> packed = pack_file(*file);
      if (packed && !budget_.spend(file->size, packed->bytes.size())) {
        budget_.add_stored(file->size);
        packed = store(*file);
      }
      if (Result<> done = packed ? pack.append(*packed) : packed.error(); !done) return done;
    }
    return {};
  }

  // Only a few files for each thread are in memory at a time. The error is that of the first bad one in the list.
  Result<> append_files(PackFile& pack) {
    std::size_t next = 0;
    std::size_t appended = 0;
    std::atomic<bool> failed = false;
    Result<> outcome;
    const auto deal = [&](tbb::flow_control& flow) {
      if (failed || next == files_.size()) flow.stop();
      return next++;
    };
    const auto encode = [&](std::size_t index) { return pack_file(files_[index]); };
    const auto append = [&](const Result<PackedEntry>& packed) {
      if (outcome) outcome = packed ? append_or_defer(pack, files_[appended++], *packed) : packed.error();
      failed = !outcome;
    };
    tbb::parallel_pipeline(4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, deal) &
                               tbb::make_filter<std::size_t, Result<PackedEntry>>(tbb::filter_mode::parallel, encode) &
                               tbb::make_filter<Result<PackedEntry>, void>(tbb::filter_mode::serial_in_order, append));
    return outcome;
  }

  const Content& content_;
  const PackOptions& options_;
  std::vector<FileToPack> files_;
  std::vector<std::byte> dictionary_;
  Compressor compressor_;
  UnpackBudget budget_;
  std::vector<const FileToPack*> deferred_;  // too compressible for the budget when their turn came
};

}  // namespace

Result<PackReport> pack(const Content& content, const PackOptions& options) {
  if (options.level < 1 || options.level > kHighestPackLevel) {
    return Error{ErrorCode::Misuse, fmt::format("a pack's level is from 1 to {}", kHighestPackLevel)};
  }
  if (options.base && options.base->patch_count() >= format::kMaxPatches) {
    return Error{ErrorCode::Limit,
                 fmt::format("the base has {} patches, and can take no more; pack it whole, and patch that",
                             format::kMaxPatches)};
  }
  const Result<std::filesystem::path> path = pack_destination(options.output);
  const Result<OpenFolder> folder = path ? OpenFolder::open(path->parent_path()) : path.error();
  if (!folder) return folder.error();
  PackFile file(*folder, path->filename());
  if (const Result<> created = file.create(); !created) return created.error();

  try {
    Result<PackReport> report = PackReport();
    run_on_threads(options.jobs, 0, [&] { report = Packer(content, options).write(file); });
    return report;
  } catch (const std::bad_alloc& failure) {
    return Error{ErrorCode::Limit, out_of_memory_message(failure)};
  }
}

}  // namespace kiln::baker
