#include "import/uri.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "source/file_finder.hpp"
#include "source/paths.hpp"
#include "source/read_file.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {
namespace {

constexpr std::uint8_t kNotBase64 = 0xFF;

constexpr std::array<std::uint8_t, 256> kBase64Values = [] {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> values{};
  values.fill(kNotBase64);
  for (std::size_t i = 0; i < kDigits.size(); ++i) values[kDigits[i]] = static_cast<std::uint8_t>(i);
  return values;
}();

std::optional<std::string> decode_base64(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('=') + 1);
  std::string bytes(text.size() * 3 / 4, '\0');
  char* out = bytes.data();
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char digit : text) {
    const std::uint8_t value = kBase64Values[static_cast<unsigned char>(digit)];
    if (value == kNotBase64) return std::nullopt;
    bits = bits << 6 | value;
    bit_count += 6;
    if (bit_count >= 8) {
      bit_count -= 8;
      *out++ = static_cast<char>(bits >> bit_count);
    }
  }
  return bytes;
}

// A "%" that starts no escape stays, and so does "+".
std::string decode_percents(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    std::uint8_t byte = 0;
    if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

// A scheme, such as "https:", or a drive letter.
bool has_scheme(std::string_view uri) {
  const std::size_t end = uri.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
  return end != 0 && end != std::string_view::npos && uri[end] == ':';
}

Result<UriContent> read_data(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return Error{ErrorCode::Damaged, "the data URI has no comma before its data"};
  const std::string_view data = uri.substr(comma + 1);
  if (!has_suffix(uri.substr(0, comma), ";base64")) return UriContent{Bytes::adopt(decode_percents(data))};

  std::optional<std::string> bytes = decode_base64(data);
  if (!bytes) bytes = decode_base64(decode_percents(data));
  if (!bytes) return Error{ErrorCode::Damaged, "the data URI is not valid base64"};
  return UriContent{Bytes::adopt(std::move(*bytes))};
}

FoundFile find_uri(std::string_view uri, std::string_view folder, Inputs& inputs) {
  std::string decoded = decode_percents(uri);
  if (decoded.find('\0') != std::string::npos) decoded = uri;
  for (const std::string_view name : {std::string_view(decoded), uri}) {
    std::optional<std::string> path = normalize_path(folder, name);
    if (path && inputs.exists(*path)) return {.path = std::move(*path)};
  }
  return find_file(inputs, folder, decoded);
}

}  // namespace

std::string file_of_uri(std::string_view uri, std::string_view folder, Inputs& inputs) {
  return has_scheme(uri) || uri.find('\0') != std::string_view::npos ? "" : find_uri(uri, folder, inputs).path;
}

Result<UriContent> read_uri(std::string_view uri, std::string_view folder, Inputs& inputs, UriFiles* files) {
  if (has_suffix(uri.substr(0, 5), "data:")) return read_data(uri);
  if (has_scheme(uri) || uri.starts_with('/')) {
    return Error{ErrorCode::NotFound,
                 fmt::format("{} is not a relative path; Kiln reads only files in the project", in_quotes(uri))};
  }
  if (uri.empty() || uri.find('\0') != std::string_view::npos) {
    return Error{ErrorCode::NotFound, fmt::format("{} is not a file's name", in_quotes(uri))};
  }

  FoundFile found = find_uri(uri, folder, inputs);
  if (found.path.empty()) return Error{ErrorCode::NotFound, std::move(found.problem)};
  if (files != nullptr && files->contains(found.path))
    return UriContent{files->at(found.path), found.path, std::move(found.problem)};
  Result<Bytes> bytes =
      read_whole(found.path, inputs.kind_of(found.path) == FileKind::Image ? inputs : inputs.files_on_disk());
  if (!bytes) {
    const auto& [code, cause] = bytes.error();
    return Error{code, cause.empty() ? "" : fmt::format("{}: {}", in_quotes(found.path), cause)};
  }
  if (files != nullptr) files->emplace(found.path, *bytes);
  return UriContent{*std::move(bytes), std::move(found.path), std::move(found.problem)};
}

}  // namespace kiln::baker
