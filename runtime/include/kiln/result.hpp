// How the runtime reports failure: it is built without exceptions.
#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>

namespace kiln {

enum class ErrorCode {
  NotFound,      // no such file, scene or asset
  Io,            // the system refused
  Damaged,       // the bytes are not what the baker wrote
  Incompatible,  // another format version, or a schema that changed too much
  Misuse,        // the program broke a rule of the API
  Limit,         // past a documented limit
};

struct Error {
  ErrorCode code = ErrorCode::Io;
  std::string message = {};
};

// A value, or the error that prevented it. Test it before you dereference it.
template <class T = void>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  const Error& error() const {
    assert(!value_);
    return error_;
  }

  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T&& operator*() && { return std::move(*operator->()); }
  T* operator->() {
    assert(value_);
    return &*value_;
  }
  const T* operator->() const {
    assert(value_);
    return &*value_;
  }

 private:
  std::optional<T> value_;
  Error error_;
};

// This one may be dropped where World::status() keeps the error too.
template <>
class Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  const Error& error() const {
    assert(error_);
    return *error_;
  }

 private:
  std::optional<Error> error_;
};

}  // namespace kiln
