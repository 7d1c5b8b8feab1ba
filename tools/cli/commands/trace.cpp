#include "commands/trace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baked_output.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "diagnostics_json.hpp"
#include "dump/component_printer.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/baker/trace.hpp"

namespace kiln::cli {
namespace {

struct TracedLine {
  std::string_view component;
  std::string value;  // as JSON
  const baker::TracedValue* origin;

  std::string name() const { return fmt::format("{}{}{}", component, origin->path.empty() ? "" : ".", origin->path); }
};

class TracedEntity final : ReferenceTexts {
 public:
  TracedEntity(const Content& content, const baker::TraceReport& report)
      : content_(content), report_(report), loaded_(content, report.scene), entity_(loaded_.world().find(report.id)) {}

  std::string_view section() { return loaded_.world().section_of(entity_); }

  // Sorted by component, and then as declared.
  std::vector<TracedLine> lines() {
    const auto names = shown_names(content_.components());
    std::vector<TracedLine> lines;
    world_.each_component(entity_, [&](const ComponentValue& component) {
      for (const baker::TracedValue& traced : report_.values) {
        if (traced.component != component.layout->name) continue;
        lines.push_back({names.at(component.layout->id), without_controls(text_of(component, traced)), &traced});
      }
    });
    std::ranges::stable_sort(lines, {}, &TracedLine::component);
    return lines;
  }

 private:
  std::string text_of(const ComponentValue& component, const baker::TracedValue& traced) const {
    if (traced.path == "$enabled") return "false";
    const ComponentPrinter printer(*component.layout);
    std::string text;
    if (traced.field) {
      printer.append_field(text, component.layout->fields[*traced.field], &component.bytes[traced.offset], *this);
    } else {
      printer.append(text, component.bytes, true, *this);
    }
    return text;
  }

  std::string_view id_of(Entity entity) const override { return world_.id_of(entity); }
  std::string_view text_of(Name name) const override { return world_.text_of(name, entity_); }
  std::string_view path_of(Asset asset) const override { return content_.find(asset).value_or(AssetInfo{}).path; }

  const Content& content_;
  const baker::TraceReport& report_;
  LoadedWorld loaded_;
  const World& world_ = loaded_.world();
  Entity entity_;
};

std::string place_text(const baker::Location& location) {
  if (location.file.empty()) return {};
  return printable(location.file) + (location.line != 0 ? fmt::format(":{}:{}", location.line, location.column) : "");
}

std::string trace_as_text(const baker::TraceReport& report, std::string_view section,
                          const std::vector<TracedLine>& lines) {
  constexpr std::size_t kWidestValue = 40;  // a longer one pushes only its own place aside
  std::size_t name_width = 0;
  std::size_t value_width = 0;
  for (const TracedLine& line : lines) {
    name_width = std::max(name_width, line.name().size());
    if (line.value.size() <= kWidestValue) value_width = std::max(value_width, line.value.size());
  }
  std::string text =
      fmt::format("{}, in the section {}: {}\n", printable(report.id), printable(section), place_text(report.location));
  for (const TracedLine& line : lines) {
    const std::string place = place_text(line.origin->location);
    const std::string cause = without_controls(line.origin->cause);
    text += fmt::format("  {:{}}  {:{}}  {}\n", line.name(), name_width, line.value, value_width,
                        cause.empty() || place.empty() ? place + cause : fmt::format("{} ({})", place, cause));
  }
  return text;
}

std::string trace_as_json(const baker::TraceReport& report, std::string_view section,
                          const std::vector<TracedLine>& lines) {
  std::string text;
  baker::JsonWriter json(text);
  write_place(json.begin_object().key("id").string(report.id).key("section").string(section), report.location);
  json.key("values").begin_array();
  for (const TracedLine& line : lines) {
    json.begin_object().key("component").string(line.component).key("field").string(line.origin->path);
    write_place(json.key("value").raw(line.value), line.origin->location);
    json.key("cause").string(line.origin->cause).end_object();
  }
  json.end_array().end_object();
  return text + "\n";
}

}  // namespace

ExitStatus execute(const TraceCommand& command) {
  baker::BakeOptions options = command.options;
  options.selection.inputs = {command.scene};
  const baker::TraceReport report = baker::trace(options, command.id);
  print_diagnostics(report.diagnostics);
  if (!report.ok) return ExitStatus::Failed;

  const Result<Content> content = Content::open(report.output, Checksums::Trust);
  if (!content) throw Failure(content.error().message);
  TracedEntity entity(*content, report);
  print_data((command.json ? trace_as_json : trace_as_text)(report, entity.section(), entity.lines()));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
