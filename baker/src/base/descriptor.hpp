// An open file or folder, closed with its owner.
#pragma once

#include <unistd.h>

#include <utility>

namespace kiln::baker {

class Descriptor {
 public:
  Descriptor() = default;
  // Takes what open() returned, a failure included.
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_ = -1;
};

}  // namespace kiln::baker
