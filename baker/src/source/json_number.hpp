// The grammar of a JSON number.
#pragma once

namespace kiln::baker {

inline bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

// The end of the number that starts at `at`, or null if none does. The text must end in a zero byte.
inline const char* skip_json_number(const char* at) {
  const auto skip_digits = [&at] {
    const char* const first = at;
    while (is_digit(*at)) ++at;
    return at != first;
  };
  if (*at == '-') ++at;
  if (*at == '0') {
    ++at;
  } else if (!skip_digits()) {
    return nullptr;
  }
  if (*at == '.') {
    ++at;
    if (!skip_digits()) return nullptr;
  }
  if (*at == 'e' || *at == 'E') {
    ++at;
    if (*at == '+' || *at == '-') ++at;
    if (!skip_digits()) return nullptr;
  }
  return at;
}

}  // namespace kiln::baker
