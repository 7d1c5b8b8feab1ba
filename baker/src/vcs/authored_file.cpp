#include "vcs/authored_file.hpp"

#include "source/json_values.hpp"

namespace kiln::baker::vcs {

std::optional<AuthoredFile> AuthoredFile::read(const std::string& name, std::string_view bytes,
                                               Diagnostics& diagnostics, const Limits& limits) {
  const auto decode = [&](std::string_view text) {
    return SourceText::decode(name, std::as_bytes(std::span(text)), diagnostics);
  };
  std::optional<SourceText> source = decode(bytes);
  if (!source) return std::nullopt;
  const TextStyle style = style_of(bytes, source->text());
  if (source->text().find('\r') != std::string_view::npos) source = decode(with_line_feeds(source->text()));

  const std::size_t errors = diagnostics.error_count();
  std::optional<JsonDocument> document =
      source ? JsonDocument::parse(*std::move(source), diagnostics, limits) : std::nullopt;
  if (!document || !check_format_version(document->root(), diagnostics) || diagnostics.error_count() != errors)
    return std::nullopt;
  return AuthoredFile{*std::move(document), style};
}

std::optional<AuthoredFile> AuthoredFile::read_or_empty(const std::string& name, std::string_view bytes,
                                                        Diagnostics& diagnostics) {
  const bool is_empty = bytes.find_first_not_of(" \t\r\n") == std::string_view::npos;
  return read(name, is_empty ? "{\n  \"kiln\": 1\n}\n" : bytes, diagnostics);
}

}  // namespace kiln::baker::vcs
