// The input is a choice, and then a whole entry; or a choice, an edit, and what to put in place of one part of the
// sample's warm cache. A forged cache may change what is baked, so all that is asked of that bake is to end.
#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "format/pack_filters.hpp"
#include "fuzz/require.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"
#include "graph/record.hpp"
#include "store/entry.hpp"

namespace kiln::fuzz {
namespace {

using baker::EntryKey;
using baker::EntryKind;
using baker::StepRecord;

// Where docs/cache.md has them.
constexpr std::size_t kChecksumAt = 8;
constexpr std::size_t kTagAt = 16;
constexpr std::size_t kNameAt = 24;

// An output is decoded only if a step that needs it runs again. Each of these makes other steps do so.
struct SourceEdit {
  const char* file;
  std::string_view after;
  std::string_view added;
};
constexpr std::array<SourceEdit, 4> kSourceEdits = {{
    {"a.scene.json", "{", ""},
    {"a.scene.json", R"("entities": {)", R"(
      "twin": {"from": "model.gltf", "renamed_from": ["double"], "components": {"MaterialVariant": {"name": "plain"}},
               "overrides": {"cloth": {"MorphWeight": []}, "hand": {"$from": "cart.prefab.json"}}},
      "wreck": {"from": "cart.prefab.json", "parent": "lever", "overrides": {"rider": null}},)"},
    {"night.layer.json", R"("entities": {)", R"("moth": {"parent": "cart/rider"},)"},
    {"cart.prefab.json", R"("entities": {)", R"("flag": {"from": "model.gltf#cloth"},)"},
}};

// In the byte that chooses the edit. The steps that have used the forged output then still hold.
constexpr std::uint8_t kKeepsFingerprint = 4;

FileMap edited_sources(const SourceEdit& edit) {
  FileMap sources = sample_sources();
  std::string& text = sources.at(edit.file);
  text.insert(text.find(edit.after) + edit.after.size(), edit.added);
  return sources;
}

std::string file_of(const EntryKey& key) {
  return std::string(baker::kEntriesFolder) + "/" + key.path();
}

void put_entry(const EntryKey& key, std::string_view content, FileMap& cache) {
  cache[file_of(key)] = baker::pack_entry(key, view_of(content), {}).value().text();
}

std::string content_in(const FileMap& cache, const EntryKey& key) {
  return std::string(baker::unpack_entry(key, view_of(cache.at(file_of(key))), {}).value().text());
}

// As an output names a payload.
std::string mention_of(std::string_view payload) {
  return std::string(baker::encoded(baker::Payload(Bytes::aligned_copy(view_of(payload)))).text());
}

struct CachePart {
  // What a bake remembers as a whole makes the next pass over the records of its steps.
  enum Kind { kOutput, kPayload, kStepRecord, kOfWholeBake };

  Kind kind = kOutput;
  std::string content;
  EntryKey key;
  std::string record;       // the step's, which this is or is in
  std::size_t payload = 0;  // its position in the record
  std::size_t mention = 0;  // where the output names it
};

class WarmCache {
 public:
  WarmCache() {
    // What a bake remembers as a whole goes by its root, so only the second's applies.
    for (const char* root : {"earlier", "cached"}) {
      of_steps_ = of_whole_bake_;
      write_folder(scratch_path(root), sample_sources());
      bake_folder(scratch_path(root), scratch_path("cache"));
      of_whole_bake_ = read_folder(scratch_path("cache"));
    }
    for (const auto& [file, entry] : of_whole_bake_) {
      const auto key = EntryKey::from_file_name(file.substr(file.rfind('/') + 1));
      if (key && key->kind == EntryKind::Record) add_parts_of(*key);
    }
    // Their names depend on the build.
    std::ranges::sort(parts_, {}, [](const CachePart& part) {
      return std::tuple(part.kind, part.content.size(), std::string_view(part.content), part.record.size());
    });
  }

  const std::vector<CachePart>& parts() const { return parts_; }

  FileMap forged(const CachePart& part, std::string_view content, bool keeps_fingerprint) const {
    FileMap cache = part.kind == CachePart::kOfWholeBake ? of_whole_bake_ : of_steps_;
    if (part.kind == CachePart::kOfWholeBake) {
      put_entry(part.key, content, cache);
      return cache;
    }
    const std::string record = part.kind == CachePart::kStepRecord
                                   ? std::string(content)
                                   : record_with(part, content, keeps_fingerprint, cache);
    put_entry(part.key, baker::encoded(std::vector{record}).text(), cache);
    return cache;
  }

 private:
  static std::string record_with(const CachePart& part, std::string_view content, bool keeps_fingerprint,
                                 FileMap& cache) {
    auto record = baker::Decoder(part.record).get<StepRecord>();
    std::string output(part.kind == CachePart::kOutput ? content : record.output.value());
    if (part.kind == CachePart::kPayload) {
      const ContentHash name = hash_content(view_of(content));
      put_entry({EntryKind::Object, name}, content, cache);
      output.replace(part.mention, mention_of(part.content).size(), mention_of(content));
      record.payloads.objects.push_back(name);
      record.payloads.entries[part.payload] = {static_cast<std::uint32_t>(record.payloads.objects.size()), 0};
    }
    record.output = output;
    if (!keeps_fingerprint) record.fingerprint = hash_content(view_of(output));
    return std::string(baker::encoded(record).text());
  }

  void add_parts_of(const EntryKey& key) {
    const std::string content = content_in(of_whole_bake_, key);
    const std::size_t known = parts_.size();
    const baker::RecordList list(Bytes::aligned_copy(view_of(content)));
    for (const std::string_view bytes : list.records()) {
      const std::optional<StepRecord> record = baker::decoded<StepRecord>(list.share(bytes));
      if (!record) continue;
      parts_.push_back({CachePart::kStepRecord, std::string(bytes), key});
      if (!record->output) continue;
      parts_.push_back({CachePart::kOutput, std::string(*record->output), key, std::string(bytes)});
      add_payloads_of(*record, {CachePart::kPayload, "", key, std::string(bytes)});
    }
    if (parts_.size() == known) parts_.push_back({CachePart::kOfWholeBake, content, key});
  }

  // Only the output has their sizes, each before its hash.
  void add_payloads_of(const StepRecord& record, CachePart part) {
    const std::string_view output = record.output.value();
    for (const auto [object, offset] : record.payloads.entries) {
      const std::string holder = object == 0
                                     ? record.payloads.attached
                                     : content_in(of_steps_, {EntryKind::Object, record.payloads.objects[object - 1]});
      for (;; ++part.mention) {
        require(part.mention < output.size(), "an output names each of its payloads");
        const std::optional<std::size_t> size = count_at(output.substr(part.mention));
        if (!size || *size == 0 || *size > holder.size() - offset) continue;
        part.content = holder.substr(offset, *size);
        if (output.substr(part.mention).starts_with(mention_of(part.content))) break;
      }
      parts_.push_back(part);
      ++part.payload;
      part.mention += mention_of(part.content).size();
    }
  }

  static std::optional<std::size_t> count_at(std::string_view bytes) {
    try {
      return baker::Decoder(bytes).count();
    } catch (const baker::Undecodable&) {
      return std::nullopt;
    }
  }

  FileMap of_steps_;
  FileMap of_whole_bake_;
  std::vector<CachePart> parts_;
};

const WarmCache& warm_cache() {
  static const WarmCache cache;
  return cache;
}

const FileMap& output_after(std::size_t edit) {
  static const std::vector<FileMap> outputs = [] {
    std::vector<FileMap> all;
    for (const SourceEdit& one : kSourceEdits) {
      std::optional<FileMap> output = bake_sources(edited_sources(one));
      require(output.has_value(), "the edited sample bakes");
      all.push_back(*std::move(output));
    }
    return all;
  }();
  return outputs[edit];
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
  const std::uint8_t how = take_choice(input);
  const std::size_t edit = how % kSourceEdits.size();
  const WarmCache& cache = warm_cache();
  const CachePart& part = cache.parts()[(choice - 1) % cache.parts().size()];
  const FileMap& expected = output_after(edit);
  update_folder(scratch_path("cached"), edited_sources(kSourceEdits[edit]));
  update_folder(scratch_path("cache"), cache.forged(part, input, (how & kKeepsFingerprint) != 0));
  const FileMap earlier_output = part.kind == CachePart::kOfWholeBake ? output_after(0) : FileMap();
  return bake_folder(scratch_path("cached"), scratch_path("cache"), earlier_output) == expected;
}

std::vector<std::string> cache_entry_seeds() {
  output_after(0);  // which should count for no input
  std::vector<std::string> seeds;
  for (const CachePart& part : warm_cache().parts()) {
    const std::size_t edit = part.kind == CachePart::kOutput || part.kind == CachePart::kPayload ? 1 : 0;
    seeds.push_back(with_choice(seeds.size() + 1, with_choice(edit, part.content)));
  }
  require(seeds.size() <= UINT8_MAX, "a byte can choose any part");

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
