#include "write/output_folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <map>
#include <memory>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "kiln/baker/spelling.hpp"
#include "kiln/function_ref.hpp"
#include "write/durable_file.hpp"

namespace kiln::baker {
namespace {

constexpr const char* catalog_name = "catalog.kiln";

struct ContentKind {
  std::string_view folder;
  std::string_view suffix;
};
constexpr std::array<ContentKind, 2> content_kinds = {{{"sections", ".ksection"}, {"blobs", ".kblob"}}};

// One of the folders inside the output, and the files that belong there.
struct ContentFolder {
  ContentKind kind;
  std::map<std::string, std::span<const std::byte>> files;
  OpenFolder folder;
};

// A file that must be there when the bake ends.
struct WantedFile {
  const OpenFolder* folder = nullptr;
  std::string name;
  std::span<const std::byte> bytes;
  std::unique_ptr<DurableFile> replacement;  // none if the file is right already

  Result<> write() {
    if (folder->holds(name, bytes)) return {};
    replacement = std::make_unique<DurableFile>(*folder, name);
    return replacement->write(bytes);
  }
  Result<> flush() const { return replacement ? replacement->flush() : Result<>(); }
  Result<> commit() const { return replacement ? replacement->commit() : Result<>(); }
};

Result<std::vector<ContentFolder>> sort_into_folders(std::span<const OutputFile> files) {
  std::vector<ContentFolder> folders;
  folders.reserve(content_kinds.size());
  for (const ContentKind& kind : content_kinds) folders.push_back({.kind = kind});
  for (const OutputFile& file : files) {
    const auto home = std::find_if(folders.begin(), folders.end(), [&](const ContentFolder& folder) {
      return is_hash_name(file.name, fmt::format("{}/", folder.kind.folder), folder.kind.suffix);
    });
    if (home == folders.end()) {
      return Error{ErrorCode::Io, fmt::format("{} is not the name of a section or a blob", in_quotes(file.name))};
    }
    home->files.emplace(file.name.substr(home->kind.folder.size() + 1), file.bytes.span());
  }
  return folders;
}

// Stops at the first failure. `spread(count, task)` calls the task with each index.
template <class Spread, class Action>
Result<> for_each_file(std::span<WantedFile> files, Spread spread, Action action) {
  std::atomic<bool> failed = false;
  Result<> failure;
  spread(files.size(), [&](std::size_t index) {
    if (failed) return;
    Result<> result = action(files[index]);
    if (!result && !failed.exchange(true)) failure = std::move(result);
  });
  return failure;
}

void on_cores(std::size_t count, FunctionRef<void(std::size_t)> task) {
  tbb::parallel_for(std::size_t{0}, count, task);
}

// For tasks that only wait. The kernel merges the flushes that wait at one time into one request to the disk.
void on_waiting_threads(std::size_t count, FunctionRef<void(std::size_t)> task) {
  constexpr std::size_t kMostThreads = 32;
  constexpr std::size_t kTasksPerThread = 16;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) task(index);
  };
  std::vector<std::jthread> threads;
  try {
    while (threads.size() < std::min(kMostThreads, count / kTasksPerThread)) threads.emplace_back(work);
  } catch (const std::system_error&) {
    // Those that have started will do.
  }
  work();
}

Published count(std::span<const WantedFile> files) {
  Published published;
  for (const WantedFile& file : files) {
    ++(file.replacement ? published.written : published.kept);
    if (file.replacement) published.bytes_written += file.bytes.size();
  }
  return published;
}

// Nothing gets its name until everything is on the disk. So a full disk changes nothing, and a file that a later bake
// finds and keeps needs no flush.
Result<Published> write_files(const OpenFolder& root, std::span<const ContentFolder> folders, const Bytes& catalog) {
  std::vector<WantedFile> files;
  for (const ContentFolder& content : folders) {
    for (const auto& [name, bytes] : content.files) files.push_back({&content.folder, name, bytes});
  }
  files.push_back({&root, catalog_name, catalog.span()});

  Result<> done = for_each_file(files, on_cores, [](WantedFile& file) { return file.write(); });
  if (done) done = for_each_file(files, on_waiting_threads, [](const WantedFile& file) { return file.flush(); });
  for (std::size_t index = 0; done && index + 1 < files.size(); ++index) done = files[index].commit();
  for (std::size_t index = 0; done && index < folders.size(); ++index) done = folders[index].folder.flush();
  if (done) done = files.back().commit();
  if (done) done = root.flush();
  if (!done) return done.error();
  return count(files);
}

// Failures are ignored: a stale file does no harm, and the next bake tries again.
template <class IsStale>
std::size_t remove_files(const OpenFolder& folder, IsStale is_stale) {
  std::size_t removed = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder.path, error), end; !error && at != end; at.increment(error)) {
    const std::string name = at->path().filename();
    std::error_code vanished;
    if (!is_stale(name) || !is_regular_file(at->symlink_status(vanished))) continue;
    if (::unlinkat(folder.descriptor.get(), name.c_str(), 0) == 0) ++removed;
  }
  return removed;
}

std::size_t remove_stale_files(const OpenFolder& root, std::span<const ContentFolder> folders) {
  std::size_t removed = remove_files(root, DurableFile::is_temporary);
  for (const ContentFolder& content : folders) {
    removed += remove_files(content.folder, [&](const std::string& name) {
      return DurableFile::is_temporary(name) ||
             (is_hash_name(name, "", content.kind.suffix) && !content.files.contains(name));
    });
  }
  return removed;
}

bool lock(const OpenFolder& folder, int operation) {
  while (::flock(folder.descriptor.get(), operation) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

}  // namespace

Result<Published> publish(const std::filesystem::path& out, std::span<const OutputFile> files, const Bytes& catalog) {
  Result<std::vector<ContentFolder>> folders = sort_into_folders(files);
  if (!folders) return folders.error();
  const Result<OpenFolder> root = OpenFolder::open(out);
  if (!root) return root.error();
  // Where the file system has no locks, the exclusive one fails too, and nothing is ever removed.
  lock(*root, LOCK_SH);
  for (ContentFolder& content : *folders) {
    Result<OpenFolder> inner = root->open_inner(std::string(content.kind.folder));
    if (!inner) return inner.error();
    content.folder = std::move(*inner);
  }

  Result<Published> published = write_files(*root, *folders, catalog);
  // Another bake may have put its catalog in place since, and then it is this bake's files that are stale.
  if (published && lock(*root, LOCK_EX | LOCK_NB) && root->holds(catalog_name, catalog.span())) {
    published->removed = remove_stale_files(*root, *folders);
  }
  return published;
}

}  // namespace kiln::baker
