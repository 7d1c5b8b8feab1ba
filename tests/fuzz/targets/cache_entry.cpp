// The input is a choice, and then a whole entry or else the content of one of the records in the sample's cache. A
// forged record may change what is baked, so all that is asked of that bake is to end.
#include <algorithm>
#include <utility>

#include "format/pack_filters.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"
#include "store/entry.hpp"

namespace kiln::fuzz {
namespace {

using baker::EntryKey;
using baker::EntryKind;

// Where docs/cache.md has them.
constexpr std::size_t kChecksumAt = 8;
constexpr std::size_t kTagAt = 16;
constexpr std::size_t kNameAt = 24;

struct CachedRecord {
  bool is_of_whole_bake = false;  // those make a bake pass over the records of its steps
  std::string content;
  std::string file;
  EntryKey key;
};

struct WarmCache {
  WarmCache() {
    // What a bake remembers as a whole goes by its root, so only the second's applies.
    for (const char* root : {"earlier", "cached"}) {
      of_steps = of_whole_bake;
      write_folder(scratch_path(root), sample_sources());
      bake_folder(scratch_path(root), scratch_path("cache"));
      of_whole_bake = read_folder(scratch_path("cache"));
    }
    for (const auto& [file, entry] : of_whole_bake) {
      const auto key = EntryKey::from_file_name(file.substr(file.rfind('/') + 1));
      if (!key || key->kind != EntryKind::Record) continue;
      const std::string content(baker::unpack_entry(*key, view_of(entry), {}).value().text());
      records.push_back({!of_steps.contains(file), content, file, *key});
    }
    // Their names depend on the build.
    std::ranges::sort(records, {},
                      [](const CachedRecord& one) { return std::pair(one.is_of_whole_bake, one.content.size()); });
  }

  FileMap of_steps;
  FileMap of_whole_bake;
  std::vector<CachedRecord> records;
};

const WarmCache& warm_cache() {
  static const WarmCache cache;
  return cache;
}

bool read_entry(std::string entry) {
  if (entry.size() < baker::kEntryHeaderSize) return false;
  const bool is_plain = entry.compare(kTagAt, 7, "kilnraw") == 0;
  const auto covered = view_of(entry).first(is_plain ? baker::kEntryHeaderSize : entry.size()).subspan(kTagAt);
  format::set_value_at(edit_of(entry), kChecksumAt, checksum(covered));
  const EntryKey key{entry.compare(kTagAt, 7, "kilnrec") == 0 ? EntryKind::Record : EntryKind::Object,
                     format::value_at<ContentHash>(view_of(entry), kNameAt)};
  const Bytes bytes = Bytes::aligned_copy(view_of(entry));
  const std::optional<Bytes> content = baker::unpack_entry(key, bytes, {});
  if (!content) return false;
  require(baker::peek_entry(key, bytes.span()).value().content == content->size(),
          "an entry has the size that it says");
  require(key.kind == EntryKind::Record || hash_content(content->span()) == key.name, "an object has its name's hash");
  return true;
}

bool run_cache_entry(std::string_view input) {
  const std::uint8_t choice = take_choice(input);
  if (choice == 0) return read_entry(std::string(input));
  const WarmCache& cache = warm_cache();
  const CachedRecord& record = cache.records[(choice - 1) % cache.records.size()];
  FileMap files = record.is_of_whole_bake ? cache.of_whole_bake : cache.of_steps;
  files[record.file] = baker::pack_entry(record.key, view_of(input), {}).value().text();
  write_folder(scratch_path("cache"), files);
  return bake_folder(scratch_path("cached"), scratch_path("cache")) == sample_output();
}

std::vector<std::string> cache_entry_seeds() {
  std::vector<std::string> seeds;
  for (const CachedRecord& record : warm_cache().records)
    seeds.push_back(with_choice(seeds.size() + 1, record.content));

  const std::string& content = sample_sources().at("cart.prefab.json");
  const ContentHash name = hash_content(view_of(content));
  for (const EntryKind kind : {EntryKind::Object, EntryKind::Record})
    seeds.push_back(with_choice(0, baker::pack_entry({kind, name}, view_of(content), {}).value().text()));
  seeds.push_back(with_choice(0, Bytes::adopt(baker::plain_entry_header(name, content.size())).text()) + content);
  return seeds;
}

}  // namespace

const Target kCacheEntry = {"cache_entry", run_cache_entry, cache_entry_seeds};

}  // namespace kiln::fuzz
