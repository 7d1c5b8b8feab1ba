#include "rebake/folder_events.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

namespace kiln::cli {

FolderEvents::FolderEvents() : descriptor_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  if (descriptor_ < 0) failure_ = {errno, std::generic_category()};
}

FolderEvents::~FolderEvents() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::error_code FolderEvents::listen_to(const std::set<std::filesystem::path>& folders) {
  constexpr unsigned kChanges =
      IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;
  if (failure_) return failure_;
  std::error_code error;
  std::set<int> watches;
  for (const std::filesystem::path& folder : folders) {
    const int watch = inotify_add_watch(descriptor_, folder.c_str(), kChanges);
    if (watch >= 0) {
      watches.insert(watch);
    } else if (errno != ENOENT && errno != ENOTDIR && errno != EACCES) {
      error = {errno, std::generic_category()};
    }
  }
  for (const int watch : watches_) {
    if (!watches.contains(watch)) inotify_rm_watch(descriptor_, watch);
  }
  watches_ = std::move(watches);
  return error;
}

void FolderEvents::wait(std::chrono::milliseconds longest) const {
  // Without a descriptor, this only sleeps.
  pollfd readable{.fd = descriptor_, .events = POLLIN};
  if (poll(&readable, 1, static_cast<int>(longest.count())) <= 0) return;
  std::array<char, 1 << 16> events{};
  while (read(descriptor_, events.data(), events.size()) > 0) {
  }
}

}  // namespace kiln::cli
