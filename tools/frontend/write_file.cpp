#include "write_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <random>

#include "console/wording.hpp"
#include "failure.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

std::error_code write_to(const fs::path& path, int flags, std::string_view bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) return last_error();
  std::error_code error = write_all(descriptor, bytes);
  // EINVAL says that there is nothing to flush, as with a pipe.
  if (!error && fsync(descriptor) != 0 && errno != EINVAL) error = last_error();
  if (close(descriptor) != 0 && !error) error = last_error();
  return error;
}

}  // namespace

std::error_code write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      // Some callers hand over a pipe that does not block.
      pollfd writable{.fd = descriptor, .events = POLLOUT};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return last_error();
    }
  }
  return {};
}

std::error_code replace_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) return write_to(path, 0, bytes);

  const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) return error;

  const fs::path temporary = target.parent_path() / fmt::format(".kiln-{:08x}.tmp", std::random_device()());
  error = write_to(temporary, O_CREAT | O_EXCL, bytes);
  if (!error && fs::exists(status)) fs::permissions(temporary, status.permissions(), error);
  if (!error) fs::rename(temporary, target, error);
  if (error) unlink(temporary.c_str());
  return error;
}

Failure cannot_write(const fs::path& path, std::string_view cause) {
  return Failure(fmt::format("cannot write {}: {}", printable(path.string()), cause));
}

void replace_file_or_fail(const fs::path& path, std::string_view bytes) {
  const std::error_code error = replace_file(path, bytes);
  if (error) throw cannot_write(path, error.message());
}

}  // namespace kiln::cli
