#include "write/durable_file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include "kiln/baker/spelling.hpp"
#include "kiln/hash.hpp"
#include "source/paths.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kTemporaryPrefix = ".kiln-";
constexpr std::string_view kTemporarySuffix = ".tmp";
constexpr const char* kDescriptorsFolder = "/proc/self/fd";

std::optional<std::string> temporary_name() {
  ContentHash random;
  if (::getrandom(&random, sizeof random, 0) < 0) return std::nullopt;
  return fmt::format("{}{}{}", kTemporaryPrefix, random.hex(), kTemporarySuffix);
}

Error io_error(std::string_view action, const std::filesystem::path& path, int number) {
  return {ErrorCode::Io,
          fmt::format("cannot {} {}: {}", action, in_quotes(path.native()), std::generic_category().message(number))};
}

// Never waits, even if somebody has put a pipe there.
Descriptor open_to_read(const OpenFolder& folder, const std::string& name) {
  return Descriptor(::openat(folder.descriptor.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

}  // namespace

Result<> replace_if_different(const std::filesystem::path& root, std::string_view path,
                              std::span<const std::byte> bytes) {
  Result<OpenFolder> folder = OpenFolder::open(root.empty() ? "." : root);
  for (const std::string_view inner : split_path(folder_of(path))) {
    if (folder) folder = folder->open_inner(std::string(inner));
  }
  if (!folder) return folder.error();
  const std::string name(path.substr(path.rfind('/') + 1));
  if (folder->holds(name, hash_content(bytes), bytes.size())) return {};
  DurableFile file(*folder, name);
  Result<> result = file.write(bytes);
  if (result) result = file.flush();
  return result ? file.commit() : result;
}

bool is_hash_name(std::string_view name, std::string_view prefix, std::string_view suffix) {
  constexpr std::size_t kDigits = 32;
  return name.size() == prefix.size() + kDigits + suffix.size() && name.starts_with(prefix) && name.ends_with(suffix) &&
         name.substr(prefix.size(), kDigits).find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

Result<OpenFolder> OpenFolder::open(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) return io_error("create the folder", path, error.value());
  Descriptor opened(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!opened) return io_error("open the folder", path, errno);
  return OpenFolder{path, std::move(opened)};
}

Result<OpenFolder> OpenFolder::open_inner(const std::string& name) const {
  std::filesystem::path inner = path / name;
  if (::mkdirat(descriptor.get(), name.c_str(), 0777) != 0 && errno != EEXIST) {
    return io_error("create the folder", inner, errno);
  }
  Descriptor opened(::openat(descriptor.get(), name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (opened) return OpenFolder{std::move(inner), std::move(opened)};

  const int cause = errno;
  std::error_code ignored;
  if (!std::filesystem::is_symlink(inner, ignored)) return io_error("open the folder", inner, cause);
  return Error{ErrorCode::Io, fmt::format("cannot write into {}: it is a symbolic link", in_quotes(inner.native()))};
}

std::optional<ContentHash> OpenFolder::hash_of(const std::string& name, std::optional<std::size_t> size) const {
  const Descriptor file = open_to_read(*this, name);
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  auto left = static_cast<std::size_t>(status.st_size);
  if (size.value_or(left) != left) return std::nullopt;

  // Small enough to stay in the processor's cache between reading and hashing.
  constexpr std::size_t kPieceSize = std::size_t{128} << 10;
  std::vector<std::byte> piece(std::min(left, kPieceSize));
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), &XXH3_freeState);
  if (XXH3_128bits_reset(state.get()) != XXH_OK) return std::nullopt;
  while (left != 0) {
    const ssize_t count = ::read(file.get(), piece.data(), std::min(piece.size(), left));
    if (count <= 0) return std::nullopt;
    XXH3_128bits_update(state.get(), piece.data(), count);
    left -= count;
  }
  const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
  return ContentHash{hash.high64, hash.low64};
}

std::vector<std::string> OpenFolder::file_names() const {
  std::vector<std::string> names;
  Descriptor again(::openat(descriptor.get(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(::fdopendir(again.get()), &::closedir);
  if (!folder) return names;
  again.release();
  while (const dirent* entry = ::readdir(folder.get())) {
    struct stat status {};
    const bool is_file =
        entry->d_type != DT_UNKNOWN
            ? entry->d_type == DT_REG
            : ::fstatat(descriptor.get(), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode);
    if (is_file) names.emplace_back(entry->d_name);
  }
  return names;
}

Result<> OpenFolder::flush() const {
  // Some file systems cannot flush a folder, and a read-only one has nothing to flush.
  if (::fsync(descriptor.get()) == 0 || errno == EINVAL || errno == EROFS) return {};
  return io_error("flush the folder", path, errno);
}

DurableFile::DurableFile(const OpenFolder& folder, std::string name) : folder_(folder), name_(std::move(name)) {}

DurableFile::~DurableFile() {
  if (!temporary_.empty()) ::unlinkat(folder_.descriptor.get(), temporary_.c_str(), 0);
}

Result<> DurableFile::write(std::span<const std::byte> bytes) {
  Result<> done = create_named();
  if (done) done = write_at(0, bytes);
  return done ? close() : done;
}

Result<> DurableFile::create() {
  if (::access(kDescriptorsFolder, X_OK) == 0) {
    file_ = Descriptor(::openat(folder_.descriptor.get(), ".", O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
  }
  return file_ ? Result<>() : create_named();
}

Result<> DurableFile::create_named() {
  std::optional<std::string> name = temporary_name();
  if (!name) return failure();
  file_ = Descriptor(::openat(folder_.descriptor.get(), name->c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_) return failure();
  temporary_ = *std::move(name);
  return {};
}

Result<> DurableFile::keep_permissions() {
  struct stat former {};
  if (::fstatat(folder_.descriptor.get(), name_.c_str(), &former, 0) != 0) return {};
  // Some file systems have no permissions to set.
  if (::fchmod(file_.get(), former.st_mode & ACCESSPERMS) == 0 || errno == EPERM || errno == ENOTSUP) return {};
  return failure();
}

Result<> DurableFile::write_at(std::uint64_t offset, std::span<const std::byte> bytes) {
  // The disk starts on each piece at once, so flush() has little to wait for. With 10,000 files that is four times
  // quicker than flushing each as it is written, and unlike syncfs() it does not wait for other programs' data.
  constexpr std::size_t kPieceSize = std::size_t{8} << 20;
  for (std::size_t done = 0; done < bytes.size();) {
    const auto at = static_cast<off_t>(offset + done);
    const ssize_t count = ::pwrite(file_.get(), bytes.data() + done, std::min(kPieceSize, bytes.size() - done), at);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return failure();
    ::sync_file_range(file_.get(), at, count, SYNC_FILE_RANGE_WRITE);
    done += count;
  }
  return {};
}

Result<> DurableFile::close() {
  if (temporary_.empty()) {
    std::optional<std::string> name = temporary_name();
    const std::string unnamed = fmt::format("{}/{}", kDescriptorsFolder, file_.get());
    if (!name || ::linkat(AT_FDCWD, unnamed.c_str(), folder_.descriptor.get(), name->c_str(), AT_SYMLINK_FOLLOW) != 0) {
      return failure();
    }
    temporary_ = *std::move(name);
  }
  // A network file system may report a full disk only now.
  if (::close(file_.release()) != 0) return failure();
  return {};
}

// Opens the file again, because a bake can have more files than a process may keep open.
Result<> DurableFile::flush() const {
  const Descriptor file = open_to_read(folder_, temporary_);
  if (!file || ::fdatasync(file.get()) != 0) return failure();
  return {};
}

Result<> DurableFile::commit() {
  const int folder = folder_.descriptor.get();
  if (::renameat(folder, temporary_.c_str(), folder, name_.c_str()) != 0) return failure();
  temporary_.clear();
  return {};
}

bool DurableFile::is_temporary(std::string_view name) {
  return is_hash_name(name, kTemporaryPrefix, kTemporarySuffix);
}

Error DurableFile::failure() const {
  const int cause = errno;
  return io_error("write", folder_.path / name_, cause);
}

}  // namespace kiln::baker
