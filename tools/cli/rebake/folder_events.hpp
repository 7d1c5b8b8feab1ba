// Sleeps until something happens in some folders, by inotify. It does not say what: events are only a reason to look.
#pragma once

#include <chrono>
#include <filesystem>
#include <set>
#include <system_error>

namespace kiln::cli {

class FolderEvents {
 public:
  FolderEvents();
  FolderEvents(const FolderEvents&) = delete;
  FolderEvents& operator=(const FolderEvents&) = delete;
  ~FolderEvents();

  // In the place of those before. After an error, some of them or all go unheard.
  std::error_code listen_to(const std::set<std::filesystem::path>& folders);

  // Returns at once if anything has happened since it last returned.
  void wait(std::chrono::milliseconds longest) const;

 private:
  int descriptor_;
  std::error_code failure_;
  std::set<int> watches_;
};

}  // namespace kiln::cli
