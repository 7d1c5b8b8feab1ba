#include "graph/snapshot.hpp"

#include <tbb/concurrent_unordered_map.h>

#include <array>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

#include "graph/codec.hpp"

namespace kiln::baker {
namespace {

// Files that are changing have many contents, but only those of a file that can be read are hashes of bytes.
ContentHash fingerprint_of(const Result<Bytes>& content) {
  return content ? hash_content(content->span()) : ContentHash{0, hash_name(content.error().message)};
}

}  // namespace

struct Snapshot::Entry : Sight {
  std::mutex mutex;
  std::atomic<bool> is_answered = false;
  std::optional<Bytes> unread;
  std::vector<FolderEntry> entries;
  std::string fault;  // of a listing
  std::vector<std::string> files;
};

struct Snapshot::State {
  Inputs& disk;
  Abandonment& abandonment;
  bool fingerprints;
  std::unordered_map<std::string_view, const Sight*> earlier_contents;
  // By Look. The keys point into the entries.
  std::array<tbb::concurrent_unordered_map<std::string_view, std::shared_ptr<Entry>>, 4> entries;
};

// What a glob walks.
class Snapshot::Walk final : public Inputs {
 public:
  explicit Walk(Snapshot& snapshot) : snapshot_(snapshot) {}

  Result<Bytes> read(std::string_view path) override { return snapshot_.read(snapshot_.see_before_reading(path)); }
  bool exists(std::string_view path) override { return snapshot_.see(Look::Existence, path).found; }
  std::vector<FolderEntry> list(std::string_view folder) override {
    return snapshot_.entries(snapshot_.see(Look::Listing, folder));
  }

 private:
  Snapshot& snapshot_;
};

Snapshot::Snapshot(Inputs& disk, Abandonment& abandonment, bool fingerprints, std::span<const Sight> earlier)
    : state_(new State{disk, abandonment, fingerprints}) {
  state_->earlier_contents.reserve(earlier.size());
  for (const Sight& sight : earlier) {
    if (sight.look == Look::Content && sight.stamp != kNoStamp) state_->earlier_contents.emplace(sight.path, &sight);
  }
}

Snapshot::~Snapshot() = default;

const Sight& Snapshot::see(Look look, std::string_view path) {
  return answer(look, path, false);
}

const Sight& Snapshot::see_before_reading(std::string_view path) {
  return answer(Look::Content, path, true);
}

Snapshot::Entry& Snapshot::answer(Look look, std::string_view path, bool will_be_read) {
  auto& entries = state_->entries[static_cast<std::size_t>(look)];
  auto found = entries.find(path);
  if (found == entries.end()) {
    const auto added = std::make_shared<Entry>();
    added->look = look;
    added->path = path;
    found = entries.emplace(added->path, added).first;
  }
  Entry& entry = *found->second;
  if (entry.is_answered) return entry;
  const std::lock_guard lock(entry.mutex);
  if (entry.is_answered) return entry;

  Inputs& disk = state_->disk;
  if (state_->fingerprints && (look == Look::Content || look == Look::Listing)) entry.stamp = disk.stamp(path);
  if (look == Look::Content) {
    look_at_content(entry, will_be_read);
  } else if (look == Look::Existence) {
    entry.found = disk.exists(path);
    entry.fingerprint.low = entry.found ? 1 : 0;
  } else if (look == Look::Listing) {
    look_at_listing(entry);
  } else {
    entry.files = Walk(*this).find_matches(path);
    entry.fingerprint = hash_of(entry.files);
  }
  entry.is_answered = true;
  return entry;
}

void Snapshot::look_at_content(Entry& entry, bool will_be_read) {
  const auto earlier = state_->earlier_contents.find(entry.path);
  if (earlier != state_->earlier_contents.end() && earlier->second->stamp == entry.stamp) {
    entry.fingerprint = earlier->second->fingerprint;
    entry.found = true;
    return;
  }
  if (entry.stamp != kNoStamp && state_->disk.is_open_for_writing(entry.path)) entry.stamp = kNoStamp;
  const Result<Bytes> content = state_->disk.read(entry.path);
  entry.found = content || content.error().code != ErrorCode::NotFound;
  if (state_->fingerprints) entry.fingerprint = fingerprint_of(content);
  if (!content) entry.stamp = kNoStamp;
  if (content && will_be_read) entry.unread = *content;
}

void Snapshot::look_at_listing(Entry& entry) {
  Inputs& disk = state_->disk;
  Result<std::vector<FolderEntry>> entries = disk.try_to_list(entry.path);
  const bool is_listed = static_cast<bool>(entries);
  if (is_listed) {
    entry.entries = *std::move(entries);
  } else {
    entry.fault = entries.error().message;
  }
  entry.found = !is_listed || !entry.entries.empty() || disk.is_folder(entry.path);
  entry.fingerprint = hash_of(entry.entries, entry.fault);
  // Only listing it shows whether it has links.
  if (!is_listed || (entry.stamp != kNoStamp && disk.stamp(entry.path) != entry.stamp)) entry.stamp = kNoStamp;
}

void Snapshot::spare(const Sight& sight) {
  Entry& entry = answer(sight.look, sight.path, false);
  const std::lock_guard lock(entry.mutex);
  entry.unread.reset();
}

Result<Bytes> Snapshot::read(const Sight& content) {
  Entry& entry = answer(Look::Content, content.path, true);
  {
    const std::lock_guard lock(entry.mutex);
    if (entry.unread) return *std::exchange(entry.unread, std::nullopt);
  }
  Result<Bytes> bytes = state_->disk.read(entry.path);
  if (state_->fingerprints && fingerprint_of(bytes) != entry.fingerprint)
    state_->abandonment.abandon(Abandoned::Cause::SourceChanged);
  return bytes;
}

bool Snapshot::pads(std::string_view path) const {
  return state_->disk.pads(path);
}

const std::vector<FolderEntry>& Snapshot::entries(const Sight& listing) const {
  return static_cast<const Entry&>(listing).entries;
}

const std::vector<std::string>& Snapshot::files(const Sight& matches) const {
  return static_cast<const Entry&>(matches).files;
}

std::vector<const Sight*> Snapshot::sights() const {
  std::vector<const Sight*> all;
  for (const auto& entries : state_->entries) {
    for (const auto& [path, entry] : entries) {
      if (entry->is_answered) all.push_back(entry.get());
    }
  }
  return all;
}

std::vector<Diagnostic> Snapshot::unlisted_folders() const {
  std::vector<Diagnostic> errors;
  for (const auto& [path, entry] : state_->entries[static_cast<std::size_t>(Look::Listing)]) {
    if (!entry->is_answered || entry->fault.empty()) continue;
    errors.push_back(
        {{.file = path.empty() ? "." : entry->path}, Severity::Error, "cannot list the folder: " + entry->fault});
  }
  return errors;
}

}  // namespace kiln::baker
