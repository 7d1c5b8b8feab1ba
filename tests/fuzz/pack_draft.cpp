#include "fuzz/pack_draft.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>

#include "format/pack.hpp"
#include "format/pack_filters.hpp"
#include "fuzz/repair.hpp"
#include "fuzz/require.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"
#include "kiln/baker/pack.hpp"

namespace kiln::fuzz {
namespace {

using format::Encoding;
using format::PackEntry;

// The bits of an input's choice.
constexpr std::uint8_t kIsDraft = 1;
constexpr std::uint8_t kChecksOnLoad = 2;

template <class T>
std::string_view raw_text(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string_view catalog_of(const FileMap& output) {
  return output.empty() ? std::string_view() : output.find(format::kCatalogFile)->second;
}

std::string in_steps(std::string_view catalog) {
  return std::string(Bytes::adopt(format::CatalogOffsets::in_steps(view_of(catalog))).text());
}

std::string frame_of(std::string_view bytes, std::string_view prefix) {
  static const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  ZSTD_CCtx_refPrefix(context.get(), prefix.data(), prefix.size());
  frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size()));
  return frame;
}

std::string_view file_with_hash(const FileMap& output, ContentHash hash) {
  const auto found = std::ranges::find(output, hash, [](const auto& file) { return format::hash_in_name(file.first); });
  return found != output.end() ? std::string_view(found->second) : std::string_view();
}

void repair_pack_header(std::string& pack) {
  auto header = format::value_at<format::Header>(view_of(pack), 0);
  header.file_size = pack.size();
  header.directory_checksum = checksum(view_of(pack).last(std::min<std::size_t>(header.directory_size, pack.size())));
  format::set_value_at(edit_of(pack), 0, header);
}

// In a draft, `packed_size` is that of the plain bytes that follow.
std::string pack_of_draft(std::string_view draft, const FileMap& base) {
  std::string pack(sizeof(format::Header), '\0');
  std::string entries;
  std::string dictionary;
  for (std::size_t index = 0; draft.size() >= sizeof(PackEntry); ++index) {
    auto entry = format::value_at<PackEntry>(view_of(draft), 0);
    std::string bytes(draft.substr(sizeof entry, entry.packed_size));
    draft.remove_prefix(sizeof entry + bytes.size());
    const bool is_catalog = index == format::kCatalogEntry;
    if (is_catalog) {
      bytes = repaired_catalog(bytes);
      entry.hash = hash_content(view_of(bytes));
    }
    const std::string plain = bytes;
    if (entry.encoding != Encoding::Stored) {
      if (is_catalog) bytes = in_steps(bytes);
      if (index >= format::kFirstFileEntry)
        format::toggle_id_hashes(edit_of(bytes), entry.ids_offset, entry.id_count, hash_name);
      const std::string former =
          is_catalog ? in_steps(catalog_of(base)) : std::string(file_with_hash(base, entry.former));
      bytes = frame_of(bytes, entry.encoding == Encoding::Delta ? former : dictionary);
    }
    if (index == format::kDictionaryEntry) dictionary = plain;
    entry.packed_size = bytes.size();
    entry.packed_checksum = static_cast<std::uint32_t>(checksum(view_of(bytes)));
    pack.resize(entry.offset_after(pack.size()));
    pack += bytes;
    entries += raw_text(entry);
  }
  const std::string directory = std::string(raw_text(format::PackLayout())) + frame_of(entries, {});
  format::set_value_at(edit_of(pack), 0,
                       format::Header{.magic = format::kPackMagic,
                                      .version = format::kPackVersion,
                                      .directory_size = static_cast<std::uint32_t>(directory.size())});
  return pack + directory;
}

std::string draft_of(const FileMap& output, const FileMap& base, bool stores) {
  std::string draft;
  const auto add = [&](std::string_view bytes, PackEntry entry) {
    entry.hash = hash_content(view_of(bytes));
    entry.size = entry.packed_size = bytes.size();
    if (stores && !draft.empty()) entry.encoding = Encoding::Stored;
    draft.append(raw_text(entry)).append(bytes);
  };
  add("KILNSEC\n", {.encoding = Encoding::Compressed});
  const Encoding encoding = base.empty() ? Encoding::Compressed : Encoding::Delta;
  add(catalog_of(output),
      {.former = base.empty() ? ContentHash() : hash_content(view_of(catalog_of(base))), .encoding = encoding});
  const ContentHash former = base.empty() ? ContentHash() : *format::hash_in_name(base.rbegin()->first);
  for (const auto& [name, bytes] : output) {
    if (name == format::kCatalogFile || base.contains(name)) continue;
    add(bytes, {.former = former, .ids_offset = 256, .id_count = 2, .encoding = encoding});
  }
  return draft;
}

std::string written_pack(const FileMap& output, const FileMap& base, bool stores) {
  baker::PackOptions options{.output = scratch_path("packs/seed"), .store = stores, .jobs = 1};
  if (!base.empty()) options.base = *Content::open(serve(base));
  std::filesystem::create_directories(scratch_path("packs"));
  require(static_cast<bool>(baker::pack(*Content::open(serve(output)), options)), "a release can be packed");
  return read_folder(scratch_path("packs")).at("seed");
}

FileMap release_with(const std::string& entities) {
  const std::optional<FileMap> output =
      bake_sources({{"note.txt", "A note."},
                    {"game.fbs", "include \"kiln.fbs\"; table Drops (component) { loot: kiln.Asset; }"},
                    {"a.scene.json", R"({"kiln": 1, "entities": {
      "king": {"components": {"Drops": {"loot": "note.txt"}}}, "queen": {}, )" +
                                         entities + "}}"}});
  require(output.has_value(), "a release bakes");
  return *output;
}

}  // namespace

const FileMap& first_release() {
  static const FileMap output = release_with(R"("lever": {"section": "stage"})");
  return output;
}

const FileMap& second_release() {
  static const FileMap output =
      release_with(R"("lever": {"section": "stage"}, "eye": {"section": "stage"}, "post": {"section": "yard"})");
  return output;
}

std::vector<std::string> pack_seeds(const FileMap& output, const FileMap& base) {
  std::vector<std::string> seeds;
  for (const bool stores : {false, true}) {
    seeds.push_back(with_choice(0, written_pack(output, base, stores)));
    seeds.push_back(with_choice(kIsDraft, draft_of(output, base, stores)));
  }
  return seeds;
}

PackInput read_pack_input(std::string_view input, const FileMap& base) {
  const std::uint8_t choice = take_choice(input);
  std::string pack = (choice & kIsDraft) != 0 ? pack_of_draft(input, base) : std::string(input);
  repair_pack_header(pack);
  return {pack, (choice & kChecksOnLoad) != 0 ? Checksums::OnLoad : Checksums::Trust};
}

}  // namespace kiln::fuzz
