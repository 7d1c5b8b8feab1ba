// Owns an open file or folder: a descriptor, or on Windows a HANDLE.
#pragma once

#include <cstdint>
#include <utility>

namespace kiln::detail {

class Handle {
 public:
#ifdef _WIN32
  using Native = std::intptr_t;
#else
  using Native = int;
#endif

  Handle() = default;
  explicit Handle(Native native) : native_(native) {}
  Handle(Handle&& other) noexcept : native_(std::exchange(other.native_, kNone)) {}
  ~Handle();

  explicit operator bool() const { return native_ != kNone; }
  Native get() const { return native_; }

 private:
  static constexpr Native kNone = -1;

  Native native_ = kNone;
};

}  // namespace kiln::detail
