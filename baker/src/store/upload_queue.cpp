#include "store/upload_queue.hpp"

#include <cstdint>
#include <utility>

namespace kiln::baker {
namespace {

constexpr std::size_t kMaxQueuedBytes = std::size_t{64} << 20;

std::size_t queued_size(const Bytes& entry) {
  return entry.size() + 1024;  // about what it takes to keep track of one
}

}  // namespace

bool UploadQueue::is_needed(const ContentHash& name) const {
  const auto known = stored_.find(name);
  return link_.can_write() && !latest_.contains({EntryKind::Object, name}) &&
         (known == stored_.end() || !known->second);
}

bool UploadQueue::needs_object(const ContentHash& name) {
  const auto lock = link_.lock();
  return is_needed(name);
}

void UploadQueue::note_object(const ContentHash& name, bool is_there) {
  const auto lock = link_.lock();
  if (is_there) {
    stored_[name] = true;
  } else if (const auto known = stored_.find(name); known != stored_.end() && known->second) {
    stored_.erase(known);
  }
}

void UploadQueue::add_object(const ContentHash& name, Bytes entry, bool ask_first) {
  auto lock = link_.lock();
  if (!wait_for_room(lock, entry) || !is_needed(name)) return;
  const auto upload = std::make_shared<Upload>(Upload{{EntryKind::Object, name}, std::move(entry)});
  enter(upload);
  if (ask_first) return ask(upload);
  put(upload);
}

void UploadQueue::add_record(const ContentHash& name, Bytes entry, std::span<const ContentHash> objects) {
  auto lock = link_.lock();
  if (!wait_for_room(lock, entry)) return;
  const auto upload = std::make_shared<Upload>(Upload{{EntryKind::Record, name}, std::move(entry)});
  const auto follow = [&](const EntryKey& key) {
    const auto earlier = latest_.find(key);
    if (earlier == latest_.end()) return false;
    earlier->second->followers.push_back(upload);
    ++upload->awaited;
    return true;
  };
  for (const ContentHash& object : objects) {
    const auto known = stored_.find(object);
    if (!follow({EntryKind::Object, object}) && known != stored_.end() && !known->second) upload->dropped = true;
  }
  follow(upload->key);  // so that the last one given is the one that stays
  enter(upload);
  if (upload->awaited == 0) put(upload);
}

void UploadQueue::flush() {
  auto lock = link_.lock();
  link_.wait(lock, shrunk_, [&] { return size_ == 0 || !link_.can_write(); });
}

// An entry larger than the whole queue goes alone.
bool UploadQueue::wait_for_room(ServerLink::Lock& lock, const Bytes& entry) {
  link_.wait(lock, shrunk_,
             [&] { return size_ == 0 || size_ + queued_size(entry) <= kMaxQueuedBytes || !link_.can_write(); });
  return link_.can_write();
}

void UploadQueue::enter(const std::shared_ptr<Upload>& upload) {
  size_ += queued_size(upload->entry);
  latest_[upload->key] = upload;
}

void UploadQueue::ask(const std::shared_ptr<Upload>& upload) {
  const auto done = [this, upload](const HttpResponse& response) {
    // A copy of another length may have been cut short.
    const auto length = static_cast<std::int64_t>(upload->entry.size());
    if (response.status == 200 && (response.length == length || response.length < 0 || length == 0)) {
      return leave(upload, true);
    }
    upload->dropped = length == 0;
    put(upload);
  };
  link_.send(upload->key, {.method = HttpRequest::Method::Head, .done = done});
}

void UploadQueue::put(const std::shared_ptr<Upload>& upload) {
  if (upload->dropped || !link_.can_write()) return leave(upload, false);
  const auto done = [this, upload](const HttpResponse& response) {
    if (!response.succeeded()) {
      link_.report(response.status == 413 ? ServerTrouble::SomeEntries : ServerTrouble::Writing, response);
    }
    leave(upload, response.succeeded());
  };
  link_.send(upload->key, {.method = HttpRequest::Method::Put, .body = upload->entry, .done = done});
}

void UploadQueue::leave(const std::shared_ptr<Upload>& upload, bool stored) {
  size_ -= queued_size(std::exchange(upload->entry, {}));
  if (latest_[upload->key] == upload) latest_.erase(upload->key);
  const bool is_object = upload->key.kind == EntryKind::Object;
  if (is_object) stored_[upload->key.name] = stored;
  for (const auto& follower : std::exchange(upload->followers, {})) {
    if (is_object && !stored) follower->dropped = true;
    if (--follower->awaited == 0) put(follower);
  }
  shrunk_.notify_all();
}

}  // namespace kiln::baker
