// Tells types apart without RTTI: each has one TypeTag, whose address stands for it.
#pragma once

namespace kiln::detail {

struct TypeTag {
  const char* signature;  // the compiler's text, with the type's name in it
};

template <class T>
constexpr const char* signature_with() {
  return __PRETTY_FUNCTION__;
}

template <class T>
inline constexpr TypeTag kTypeTag = {signature_with<T>()};

}  // namespace kiln::detail
