#include "store/usage_log.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <span>

#include "base/descriptor.hpp"
#include "store/whole_file.hpp"

namespace kiln::baker {

std::optional<std::uint64_t> UsageLog::total() const {
  // A few thousand bakes. The survey then mends what killed ones did not log.
  constexpr off_t kMaxLength = 32 << 10;
  const Descriptor file(::open(path_.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0 || status.st_size > kMaxLength) return std::nullopt;
  std::string text(status.st_size, '\0');
  if (!read_exactly(file.get(), 0, std::as_writable_bytes(std::span(text)))) return std::nullopt;

  std::optional<std::uint64_t> surveyed;
  std::uint64_t added = 0;
  for (const char *line = text.data(), *end = line + text.size(); line < end;) {
    std::uint64_t size = 0;
    const auto [after, error] = std::from_chars(line + 1, end, size);
    if (error != std::errc() || *after != '\n' || (*line != '=' && *line != '+')) return std::nullopt;
    if (*line == '=') surveyed = std::max(surveyed.value_or(0), size);
    if (*line == '+') added += size;
    line = after + 1;
  }
  return surveyed ? std::optional(*surveyed + added) : std::nullopt;
}

void UsageLog::add(std::uint64_t size) const {
  append('+', size);
}

bool UsageLog::begin_survey() const {
  // A disk that is too full for a new file needs the survey most.
  return publish_file(path_, {}) || errno == ENOSPC || errno == EDQUOT;
}

void UsageLog::end_survey(std::uint64_t size) const {
  append('=', size);
}

void UsageLog::append(char sign, std::uint64_t size) const {
  const std::string line = sign + std::to_string(size) + '\n';
  const Descriptor file(::open(path_.c_str(), O_WRONLY | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  // No total is better than one that is too low.
  if (!file || ::write(file.get(), line.data(), line.size()) != std::ssize(line)) ::unlink(path_.c_str());
}

}  // namespace kiln::baker
