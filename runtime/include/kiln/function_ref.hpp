// A callable, borrowed for the length of one call. Unlike std::function it never allocates.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace kiln {

template <class Signature>
class FunctionRef;

template <class Return, class... Args>
class FunctionRef<Return(Args...)> {
 public:
  template <class F>
    requires(!std::is_same_v<F, FunctionRef> && std::is_invocable_r_v<Return, const F&, Args...>)
  FunctionRef(const F& function)
      : function_(std::addressof(function)), call_([](const void* erased, Args... args) -> Return {
          return (*static_cast<const F*>(erased))(std::forward<Args>(args)...);
        }) {}

  Return operator()(Args... args) const { return call_(function_, std::forward<Args>(args)...); }

 private:
  const void* function_;
  Return (*call_)(const void*, Args...);
};

}  // namespace kiln
