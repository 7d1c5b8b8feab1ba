#include "platform/posix/system_error.hpp"

#include <cerrno>
#include <system_error>

namespace kiln::detail {

Error system_error(const std::string& name) {
  const int code = errno;
  return {code == ENOENT ? ErrorCode::NotFound : ErrorCode::Io, name + ": " + std::generic_category().message(code)};
}

}  // namespace kiln::detail
