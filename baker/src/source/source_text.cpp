#include "source/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <utility>
#include <vector>

#include "base/blocks.hpp"
#include "base/bulk_memory.hpp"
#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kLargestText = std::numeric_limits<std::uint32_t>::max() - 2 * SourceText::kPadding;
constexpr std::string_view kTextTooLarge = "the file is larger than 4 GiB, the limit for a text file";

std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Converts up to the first fault, and says whether it reached the end.
bool convert_utf16(std::string_view bytes, bool big_endian, std::string& text) {
  const auto take_unit = [&]() -> char32_t {
    const char32_t first = static_cast<unsigned char>(bytes[0]);
    const char32_t second = static_cast<unsigned char>(bytes[1]);
    bytes.remove_prefix(2);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  text.reserve(bytes.size() / 2);
  while (bytes.size() >= 2) {
    char32_t code = take_unit();
    if (code >= 0xD800 && code < 0xE000) {
      const char32_t low = bytes.size() >= 2 ? take_unit() : 0;
      if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) return false;
      code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    }
    append_character(text, code);
  }
  return bytes.empty();
}

Bytes padded_copy(std::string_view text) {
  const std::shared_ptr<std::byte> copy = shared_bulk(text.size() + SourceText::kPadding);
  std::fill_n(std::ranges::copy(std::as_bytes(std::span(text)), copy.get()).out, SourceText::kPadding, std::byte{0});
  return {{copy.get(), text.size()}, copy};
}

bool is_utf8(std::string_view text) {
  const auto start_of_character = [&](std::size_t at) {
    for (int back = 0; back < 3 && at != 0 && at != text.size() && is_continuation_byte(text[at]); ++back) --at;
    return at;
  };
  std::atomic<bool> is_valid = true;
  for_each_block(text.size(), std::size_t{1} << 20, [&](std::size_t begin, std::size_t end) {
    const std::string_view block = text.substr(0, start_of_character(end)).substr(start_of_character(begin));
    if (find_invalid_utf8(block) != std::string_view::npos) is_valid = false;
  });
  return is_valid;
}

std::uint32_t count_characters(std::string_view text) {
  return static_cast<std::uint32_t>(std::ssize(text) - std::count_if(text.begin(), text.end(), is_continuation_byte));
}

// Where lines start, and a running count of characters so that finding a column never scans a whole line.
struct LineIndex {
  static constexpr std::size_t kBlockSize = 256;

  std::vector<std::uint32_t> line_starts;
  std::vector<std::uint32_t> characters_before_block;

  void build(std::string_view text) {
    line_starts.push_back(0);
    for (std::uint32_t at = 0; at < text.size(); ++at) {
      const bool ends_line = text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'));
      if (ends_line) line_starts.push_back(at + 1);
    }
    std::uint32_t characters = 0;
    for (std::size_t at = 0; at <= text.size(); at += kBlockSize) {
      characters_before_block.push_back(characters);
      characters += count_characters(text.substr(at, kBlockSize));
    }
  }

  std::uint32_t characters_before(std::string_view text, std::size_t offset) const {
    const std::size_t within = offset % kBlockSize;
    return characters_before_block[offset / kBlockSize] + count_characters(text.substr(offset - within, within));
  }
};

void set_excerpt(Location& location, std::string_view line, std::size_t caret) {
  constexpr std::size_t kLongest = 160;
  constexpr std::string_view kEllipsis = "...";
  while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
  caret = std::min(caret, line.size());

  std::size_t begin = line.size() <= kLongest || caret < kLongest / 2 ? 0 : caret - kLongest / 2;
  std::size_t end = std::min(line.size(), begin + kLongest);
  while (begin != 0 && begin < caret && is_continuation_byte(line[begin])) ++begin;
  while (end != line.size() && end > caret && is_continuation_byte(line[end])) --end;

  if (begin != 0) location.excerpt = kEllipsis;
  location.caret = static_cast<std::uint32_t>(location.excerpt.size() + caret - begin);
  location.excerpt += line.substr(begin, end - begin);
  if (end != line.size()) location.excerpt += kEllipsis;
}

}  // namespace

Encoding detect_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return Encoding::Utf32;
  if (bytes.starts_with("\xFF\xFE")) return Encoding::Utf16Little;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::Utf16Big;
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return Encoding::Utf8;
  return bytes[0] == 0 ? Encoding::Utf16Big : Encoding::Utf16Little;
}

bool is_lfs_pointer(std::span<const std::byte> bytes) {
  constexpr std::size_t kLargestPointer = 1024;
  const std::string_view text = as_text(bytes);
  return text.size() <= kLargestPointer && text.starts_with("version https://git-lfs.github.com/spec/");
}

struct SourceText::State {
  std::string path;
  Bytes text;
  std::once_flag indexed;
  LineIndex lines;
  std::optional<Location> stands_for;
};

SourceText::SourceText(std::string path, Bytes padded) : state_(std::make_shared<State>()) {
  state_->path = std::move(path);
  state_->text = std::move(padded);
}

std::optional<SourceText> SourceText::decode(std::string path, std::span<const std::byte> bytes,
                                             Diagnostics& diagnostics) {
  return decode(std::move(path), Bytes(bytes, nullptr), false, diagnostics);
}

std::optional<SourceText> SourceText::decode_padded(std::string path, const Bytes& bytes, Diagnostics& diagnostics) {
  return decode(std::move(path), bytes, true, diagnostics);
}

std::optional<SourceText> SourceText::decode(std::string path, const Bytes& bytes, bool is_padded,
                                             Diagnostics& diagnostics) {
  const auto refuse = [&](std::string_view message) {
    diagnostics.error({.file = path}, std::string(message));
    return std::nullopt;
  };
  if (bytes.size() > kLargestText) return refuse(kTextTooLarge);
  if (is_lfs_pointer(bytes.span())) return refuse(kLfsPointerMessage);

  std::string_view text = bytes.text();
  const Encoding encoding = detect_encoding(text);
  if (encoding == Encoding::Utf32) return refuse("the file is in UTF-32; save it as UTF-8");
  std::string converted;
  bool complete = true;
  if (encoding != Encoding::Utf8) {
    complete = convert_utf16(text, encoding == Encoding::Utf16Big, converted);
    if (converted.size() > kLargestText) return refuse(kTextTooLarge);
    text = converted;
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);

  const bool can_keep = is_padded && encoding == Encoding::Utf8;
  SourceText source(std::move(path),
                    can_keep ? bytes.slice(bytes.size() - text.size(), text.size()) : padded_copy(text));
  if (!complete) {
    diagnostics.error(source.locate(static_cast<std::uint32_t>(text.size())),
                      "the file is not valid UTF-16: it has half of a character here");
    return std::nullopt;
  }
  if (!is_utf8(text)) {
    const std::size_t at = find_invalid_utf8(text);
    diagnostics.error(
        source.locate(static_cast<std::uint32_t>(at)),
        fmt::format("byte 0x{:02X} is not valid UTF-8; save the file as UTF-8", static_cast<unsigned char>(text[at])));
    return std::nullopt;
  }
  return source;
}

SourceText SourceText::standing_for(std::string_view text, Location location) {
  SourceText source(location.file, padded_copy(text));
  source.state_->stands_for = std::move(location);
  return source;
}

SourceText SourceText::without_lines() const {
  SourceText source = *this;
  source.has_lines_ = false;
  return source;
}

const std::string& SourceText::path() const {
  return state_->path;
}

std::string_view SourceText::text() const {
  return state_->text.text();
}

Location SourceText::locate(std::uint32_t offset) const {
  if (state_->stands_for) return *state_->stands_for;
  const std::string_view all = text();
  std::call_once(state_->indexed, [&] { state_->lines.build(all); });
  const LineIndex& lines = state_->lines;

  const std::size_t at = std::min<std::size_t>(offset, all.size());
  const auto next_line = std::upper_bound(lines.line_starts.begin(), lines.line_starts.end(), at);
  const std::size_t begin = *(next_line - 1);
  const std::size_t end = next_line == lines.line_starts.end() ? all.size() : *next_line;

  Location location{.file = path(),
                    .line = static_cast<std::uint32_t>(next_line - lines.line_starts.begin()),
                    .column = lines.characters_before(all, at) - lines.characters_before(all, begin) + 1};
  set_excerpt(location, all.substr(begin, end - begin), at - begin);
  if (!has_lines_) location.line = location.column = 0;
  return location;
}

}  // namespace kiln::baker
