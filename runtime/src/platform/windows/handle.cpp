#include "platform/windows/win32.hpp"

namespace kiln::detail {

Handle::~Handle() {
  if (*this) CloseHandle(native(*this));
}

}  // namespace kiln::detail
