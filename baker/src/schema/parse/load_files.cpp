#include "schema/parse/load_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "schema/parse/builtin_schemas.hpp"
#include "schema/parse/tokens.hpp"
#include "source/file_finder.hpp"
#include "source/paths.hpp"
#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

const BuiltinSchema* builtin_named(std::string_view name) {
  const std::span<const BuiltinSchema> all = builtin_schemas();
  const auto found = std::ranges::find(all, name, &BuiltinSchema::name);
  return found == all.end() ? nullptr : &*found;
}

// C++ has no way to escape these in an #include. Two question marks may start a trigraph.
bool is_awkward_path(std::string_view path) {
  return path.find_first_of("\"\\") != std::string_view::npos || path.find("??") != std::string_view::npos ||
         without_controls(path, ' ') != path;
}

class FileLoader {
 public:
  FileLoader(Inputs& inputs, Diagnostics& diagnostics)
      : inputs_(inputs), limits_(inputs.limits()), diagnostics_(diagnostics) {
    for (const BuiltinSchema& builtin : builtin_schemas()) {
      const std::string path(builtin.name);
      loaded_.sources.push_back(*SourceText::decode(path, std::as_bytes(std::span(builtin.text)), diagnostics));
      loaded_.files.push_back({.path = path, .builtin = true});
      included_.emplace_back();
    }
  }

  // The limit on files bounds the recursion.
  void load(const std::string& path, const Location& asked_at) {
    if (past_limit_ || !seen_.insert(path).second) return;
    const std::optional<SourceText> source = read(path, asked_at);
    if (!source || is_copy_of_builtin(*source)) return;
    std::vector<std::string> included = load_includes(*source);
    index_[path] = static_cast<std::uint32_t>(loaded_.files.size());
    loaded_.files.push_back({.path = path});
    loaded_.sources.push_back(*source);
    included_.push_back(std::move(included));
  }

  LoadedFiles finish() {
    for (std::size_t file = 0; file < included_.size(); ++file) {
      for (const std::string& path : included_[file]) {
        if (const auto found = index_.find(path); found != index_.end()) {
          loaded_.files[file].includes.push_back(found->second);
        }
      }
    }
    return std::move(loaded_);
  }

 private:
  std::nullopt_t fail(const Location& location, std::string message) {
    diagnostics_.error(location, std::move(message));
    return std::nullopt;
  }

  std::optional<SourceText> read(const std::string& path, const Location& asked_at) {
    if (is_awkward_path(path)) {
      return fail(asked_at, fmt::format("C++ could not include the header for {}; rename the file", in_quotes(path)));
    }
    const Result<Bytes> bytes = inputs_.read(path);
    if (bytes) total_size_ += bytes->size();
    const bool are_too_many = seen_.size() > limits_.schema_files;
    past_limit_ = are_too_many || total_size_ > limits_.schema_mib << 20;
    if (past_limit_) {
      const Limits::Member limit = are_too_many ? &Limits::schema_files : &Limits::schema_mib;
      return fail(asked_at, fmt::format("the schemas are past the limit of {} {} in all{}", limits_.*limit,
                                        are_too_many ? "files" : "MiB", limits_.advice(limit)));
    }
    if (!bytes) return fail(asked_at, fmt::format("cannot read {}: {}", in_quotes(path), bytes.error().message));
    std::optional<SourceText> source = SourceText::decode(path, bytes->span(), diagnostics_);
    // The parser would take it for the end of the text.
    if (const std::size_t nul = source ? source->text().find('\0') : std::string::npos; nul != std::string::npos) {
      return fail(source->locate(static_cast<std::uint32_t>(nul)), "a schema cannot hold a NUL character");
    }
    return source;
  }

  // People keep a copy of kiln.fbs for their editor's sake.
  bool is_copy_of_builtin(const SourceText& source) {
    const BuiltinSchema* builtin = builtin_named(std::string_view(source.path()).substr(source.path().rfind('/') + 1));
    if (builtin == nullptr) return false;
    if (!std::ranges::equal(tokenize(source.text(), 0).tokens, tokenize(builtin->text, 0).tokens, {}, &Token::text,
                            &Token::text)) {
      diagnostics_.warning(
          {.file = source.path()},
          fmt::format("{} is built into the baker, so this file is not used; rename it if it is yours", builtin->name));
    }
    return true;
  }

  std::vector<std::string> load_includes(const SourceText& source) {
    std::vector<std::string> included;
    const std::vector<Token> tokens = tokenize(source.text(), 0).tokens;
    for (std::size_t at = 1; at < tokens.size() && !past_limit_; ++at) {
      if (tokens[at - 1].text != "include" || tokens[at].kind != TokenKind::String) continue;
      const std::string_view typed = tokens[at].text.substr(1, tokens[at].text.size() - 2);
      if (builtin_named(typed) != nullptr) continue;
      const Location location = source.locate(tokens[at].place);
      FoundFile found = find_file(inputs_, folder_of(source.path()), typed);
      if (found.path.empty()) {
        diagnostics_.error(location, std::move(found.problem));
        continue;
      }
      if (!found.problem.empty()) diagnostics_.warning(location, std::move(found.problem));
      load(found.path, location);
      included.push_back(std::move(found.path));
    }
    return included;
  }

  Inputs& inputs_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  LoadedFiles loaded_;
  std::vector<std::vector<std::string>> included_;  // by file
  std::set<std::string> seen_;
  std::map<std::string, std::uint32_t> index_;
  std::size_t total_size_ = 0;
  bool past_limit_ = false;
};

}  // namespace

LoadedFiles load_files(std::span<const std::string> paths, Inputs& inputs, Diagnostics& diagnostics) {
  FileLoader loader(inputs, diagnostics);
  for (const std::string& path : paths) loader.load(path, {.file = path});
  return loader.finish();
}

}  // namespace kiln::baker
