#include "platform/handle.hpp"

#include <unistd.h>

namespace kiln::detail {

Handle::~Handle() {
  if (*this) close(native_);
}

}  // namespace kiln::detail
