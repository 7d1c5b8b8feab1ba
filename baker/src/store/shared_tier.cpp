#include "store/shared_tier.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <limits>
#include <utility>
#include <vector>

namespace kiln::baker {
namespace {

constexpr std::uint64_t kAnyContent = std::numeric_limits<std::uint64_t>::max();

// Larger entries fill the line alone, and dozens of them at once would fill the memory.
constexpr std::uint64_t kMaxContentSideBySide = std::uint64_t{8} << 20;

bool says_missing(const HttpResponse& response) {
  return response.status == 404 || response.status == 410;
}

}  // namespace

struct SharedTier::Download {
  EntryKey key;
  std::optional<HttpResponse> response;
  std::condition_variable answered;
};

std::shared_ptr<SharedTier::Download> SharedTier::begin_download(const EntryKey& key, std::uint64_t max_content) {
  auto download = std::make_shared<Download>();
  download->key = key;
  const auto wants_more = [key, max_content](std::span<const std::byte> start) {
    const auto sizes = peek_entry(key, start);
    return sizes && sizes->content <= max_content && start.size() <= sizes->max_entry;
  };
  const auto done = [this, download](HttpResponse response) {
    if (response.status != 200 && !says_missing(response)) link_.report(ServerTrouble::Everything, response);
    download->response = std::move(response);
    download->answered.notify_one();
  };
  const auto lock = link_.lock();
  link_.send(key, {.wants_more = wants_more, .done = done});
  return download;
}

std::optional<HttpResponse> SharedTier::await(Download& download) {
  auto lock = link_.lock();
  link_.wait(lock, download.answered, [&] { return download.response.has_value(); });
  return std::move(download.response);
}

std::optional<CheckedEntry> SharedTier::check(const EntryKey& key, const HttpResponse& response) {
  const auto content = response.status == 200 ? unpack_entry(key, response.body.span(), cancel_) : std::nullopt;
  if (key.kind == EntryKind::Object) uploads_.note_object(key.name, content.has_value());
  if (content) return CheckedEntry{response.body, *content};
  if (response.status == 200 && !cancel_.requested()) report_damage();
  return std::nullopt;
}

// Damaged entries are worth replacing, but a login page in place of each is not. A name that no entry has tells which.
void SharedTier::report_damage() {
  if (has_damage_.exchange(true)) return;
  const auto answer = await(*begin_download({EntryKind::Object, ContentHash()}, 0));
  const auto lock = link_.lock();
  if (answer && says_missing(*answer)) link_.report(ServerTrouble::SomeEntries, "it held damaged entries");
  if (answer && answer->status == 200) link_.report(ServerTrouble::Everything, "what it sends are not cache entries");
}

std::optional<CheckedEntry> SharedTier::download(const EntryKey& key) {
  const auto response = await(*begin_download(key, kAnyContent));
  return response ? check(key, *response) : std::nullopt;
}

void SharedTier::download_all(std::span<const EntryKey> keys,
                              const std::function<void(const EntryKey&, const Bytes&)>& keep) {
  std::deque<std::shared_ptr<Download>> begun;
  std::vector<EntryKey> large;
  while ((!keys.empty() || !begun.empty()) && can_read()) {
    for (; !keys.empty() && begun.size() < HttpClient::kMaxParallel; keys = keys.subspan(1)) {
      begun.push_back(begin_download(keys.front(), kMaxContentSideBySide));
    }
    const EntryKey key = begun.front()->key;
    const auto response = await(*begun.front());
    begun.pop_front();
    if (!response) return;
    const auto sizes = peek_entry(key, response->body.span());
    if (sizes && sizes->content > kMaxContentSideBySide && !entry_is_intact(key, response->body.span())) {
      large.push_back(key);
    } else if (const auto found = check(key, *response)) {
      keep(key, found->entry);
    }
  }
  for (const EntryKey& key : large) {
    if (const auto found = download(key)) keep(key, found->entry);
  }
}

std::string SharedTier::finish() {
  uploads_.flush();
  const auto lock = link_.lock();
  return link_.warning();
}

}  // namespace kiln::baker
