#include "write/output_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <exception>
#include <map>
#include <memory>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "format/files.hpp"
#include "kiln/baker/spelling.hpp"
#include "kiln/function_ref.hpp"
#include "source/paths.hpp"
#include "write/durable_file.hpp"

namespace kiln::baker {
namespace {

using format::ContentKind;

constexpr const char* kCatalogName = format::kCatalogFile.data();                  // of a literal, so a zero follows it
constexpr std::array kContentKinds = {format::kBlobFiles, format::kSectionFiles};  // sorted

// One of the folders inside the output, and the files that belong there.
struct ContentFolder {
  ContentKind kind;
  std::map<std::string, Payload, std::less<>> files;
  OpenFolder folder;
};

// A file that must be there when the bake ends.
struct WantedFile {
  const OpenFolder* folder = nullptr;
  std::string name;
  Payload bytes;
  Stamp stamp = kNoStamp;                    // at first, that which it had when it was last known to be right
  std::unique_ptr<DurableFile> replacement;  // none if the file is right already

  Result<> inspect() {
    const Stamp known = std::exchange(stamp, folder->stamp(name));
    if (stamp != kNoStamp && stamp == known) return {};
    if (!folder->holds(name, bytes.hash(), bytes.size())) replacement = std::make_unique<DurableFile>(*folder, name);
    return {};
  }
  Result<> write() const { return replacement ? replacement->write(bytes.load().span()) : Result<>(); }
  Result<> flush() const { return replacement ? replacement->flush() : Result<>(); }
  Result<> commit() const { return replacement ? replacement->commit() : Result<>(); }
};

Result<std::vector<ContentFolder>> sort_into_folders(std::span<const OutputFile> files) {
  std::vector<ContentFolder> folders;
  folders.reserve(kContentKinds.size());
  for (const ContentKind& kind : kContentKinds) folders.push_back({.kind = kind});
  for (const OutputFile& file : files) {
    const auto home = std::find_if(folders.begin(), folders.end(), [&](const ContentFolder& folder) {
      return is_hash_name(file.name, fmt::format("{}/", folder.kind.folder), folder.kind.suffix);
    });
    if (home == folders.end()) {
      return Error{ErrorCode::Io, fmt::format("{} is not the name of a section or a blob", in_quotes(file.name))};
    }
    home->files.emplace(file.name.substr(home->kind.folder.size() + 1), file.bytes);
  }
  return folders;
}

// Stops at the first failure. `spread(count, task)` calls the task with each index.
template <class Spread, class Action>
Result<> for_each_file(std::span<WantedFile> files, const Publishing& how, Spread spread, Action action) {
  std::atomic<bool> failed = false;
  Result<> failure;
  std::exception_ptr thrown;
  spread(files.size(), [&](std::size_t index) {
    if (failed) return;
    try {
      if (how.check) how.check();
      Result<> result = action(files[index]);
      if (!result && !failed.exchange(true)) failure = std::move(result);
    } catch (...) {
      if (!failed.exchange(true)) thrown = std::current_exception();
    }
  });
  if (thrown) std::rethrow_exception(thrown);
  return failure;
}

void on_cores(std::size_t count, FunctionRef<void(std::size_t)> task) {
  tbb::parallel_for(std::size_t{0}, count, task);
}

// For tasks that only wait. The kernel merges the flushes that wait at one time into one request to the disk.
void on_waiting_threads(std::size_t count, std::size_t slow_count, FunctionRef<void(std::size_t)> task) {
  constexpr std::size_t kMostThreads = 32;
  constexpr std::size_t kTasksPerThread = 16;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) task(index);
  };
  std::vector<std::jthread> threads;
  try {
    while (threads.size() < std::min(kMostThreads, slow_count / kTasksPerThread)) threads.emplace_back(work);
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

Stamp stamp_in(const OutputLedger* ledger, const std::string& name) {
  if (ledger == nullptr) return kNoStamp;
  const auto entry = std::ranges::lower_bound(ledger->files, name, {}, &OutputLedger::Entry::name);
  return entry != ledger->files.end() && entry->name == name ? entry->stamp : kNoStamp;
}

// The catalog is the last.
std::vector<WantedFile> list_files(const OpenFolder& root, std::span<const ContentFolder> folders, const Bytes& catalog,
                                   const OutputLedger* ledger) {
  std::vector<WantedFile> files;
  for (const ContentFolder& content : folders) {
    for (const auto& [name, bytes] : content.files)
      files.push_back({&content.folder, name, bytes, stamp_in(ledger, join_path(content.kind.folder, name))});
  }
  files.push_back({&root, kCatalogName, catalog});
  return files;
}

// A file that has no stamp yet is read by the next bake. For more than a few, waiting for the stamps is quicker.
OutputLedger ledger_of(std::span<const WantedFile> files, const Published& published) {
  constexpr std::size_t kFewFiles = 64;
  constexpr std::uint64_t kFewBytes = std::uint64_t{4} << 20;
  if (published.written > kFewFiles || published.bytes_written > kFewBytes) wait_for_file_clock();
  OutputLedger ledger{files.back().bytes.hash(), std::vector<OutputLedger::Entry>(files.size() - 1)};
  on_cores(ledger.files.size(), [&](std::size_t index) {
    const WantedFile& file = files[index];
    ledger.files[index] = {join_path(file.folder->path.filename().native(), file.name),
                           file.replacement ? file.folder->stamp(file.name) : file.stamp};
  });
  return ledger;
}

// Nothing gets its name until everything is on the disk. So a full disk changes nothing, and a file that a later bake
// finds and keeps needs no flush.
Result<Published> write_files(const OpenFolder& root, std::span<const ContentFolder> folders,
                              std::span<WantedFile> files, const Publishing& how) {
  Result<> done = for_each_file(files, how, on_cores, [](WantedFile& file) { return file.inspect(); });
  std::vector<Payload> missing;
  for (const WantedFile& file : files) {
    if (file.replacement) missing.push_back(file.bytes);
  }
  if (how.before_loading) how.before_loading(missing);
  if (done) done = for_each_file(files, how, on_cores, [](const WantedFile& file) { return file.write(); });
  const auto flushers = [&](std::size_t count, FunctionRef<void(std::size_t)> task) {
    on_waiting_threads(count, missing.size(), task);
  };
  if (done) done = for_each_file(files, how, flushers, [](const WantedFile& file) { return file.flush(); });
  const auto commit = [](const WantedFile& file) { return file.commit(); };
  if (done) done = for_each_file(files.first(files.size() - 1), {}, on_cores, commit);
  for (std::size_t index = 0; done && index < folders.size(); ++index) done = folders[index].folder.flush();
  if (done) done = files.back().commit();
  if (done) done = root.flush();
  if (!done) return done.error();
  return count(files);
}

// Failures are ignored: a stale file does no harm, and the next bake tries again.
template <class IsStale>
std::size_t remove_files(const OpenFolder& folder, IsStale is_stale) {
  return std::ranges::count_if(folder.file_names(), [&](const std::string& name) {
    return is_stale(name) && ::unlinkat(folder.descriptor.get(), name.c_str(), 0) == 0;
  });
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

// `entries` are the ledger's for the folder.
Audit audit_folder(const OpenFolder& folder, const ContentKind& kind, std::span<OutputLedger::Entry> entries) {
  std::atomic<bool> differs = false;
  std::atomic<bool> has_new_stamps = false;
  const std::string prefix = fmt::format("{}/", kind.folder);
  const auto has_others = [&] {
    const auto is_ours = [&](const std::string& name) {
      return DurableFile::is_temporary(name) || is_hash_name(name, "", kind.suffix);
    };
    return std::ranges::count_if(folder.file_names(), is_ours) != std::ssize(entries);
  };
  on_cores(entries.size() + 1, [&](std::size_t index) {
    if (differs) return;
    if (index == 0) {
      if (has_others()) differs = true;
      return;
    }
    OutputLedger::Entry& entry = entries[index - 1];
    // The ledger comes from the cache, and must not lead out of the folder.
    if (!is_hash_name(entry.name, prefix, kind.suffix)) {
      differs = true;
      return;
    }
    const std::string name = entry.name.substr(prefix.size());
    const Stamp stamp = folder.stamp(name);
    if (stamp != kNoStamp && stamp == entry.stamp) return;
    const std::optional<ContentHash> hash = folder.hash_of(name);
    if (!hash || !name.starts_with(hash->hex())) {
      differs = true;
    } else if (std::exchange(entry.stamp, stamp) != stamp) {
      has_new_stamps = true;
    }
  });
  return {!differs, has_new_stamps};
}

bool lock(const OpenFolder& folder, int operation) {
  while (::flock(folder.descriptor.get(), operation) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

}  // namespace

Result<Published> publish(const std::filesystem::path& out, std::span<const OutputFile> files, const Bytes& catalog,
                          const Publishing& how) {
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

  std::vector<WantedFile> wanted = list_files(*root, *folders, catalog, how.ledger);
  Result<Published> published = write_files(*root, *folders, wanted, how);
  // Another bake may have put its catalog in place since, and then it is this bake's files that are stale.
  if (published && lock(*root, LOCK_EX | LOCK_NB) && root->hash_of(kCatalogName) == wanted.back().bytes.hash()) {
    published->removed = remove_stale_files(*root, *folders);
  }
  if (published && how.ledger != nullptr) *how.ledger = ledger_of(wanted, *published);
  return published;
}

Audit audit(const std::filesystem::path& out, OutputLedger& ledger) {
  const OpenFolder root{out, Descriptor(::open(out.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))};
  if (!root.descriptor || root.hash_of(kCatalogName) != ledger.catalog) return {};
  if (std::ranges::any_of(root.file_names(), DurableFile::is_temporary)) return {};
  Audit all{.is_intact = true};
  auto first = ledger.files.begin();
  for (const ContentKind& kind : kContentKinds) {
    const auto end = std::partition_point(first, ledger.files.end(),
                                          [&](const auto& entry) { return entry.name.starts_with(kind.folder); });
    const Result<OpenFolder> inner = root.open_inner(std::string(kind.folder));
    const Audit part = inner ? audit_folder(*inner, kind, {std::exchange(first, end), end}) : Audit();
    if (!part.is_intact) return {};
    all.has_new_stamps |= part.has_new_stamps;
  }
  return all;
}

}  // namespace kiln::baker
