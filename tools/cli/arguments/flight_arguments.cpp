#include "arguments/flight_arguments.hpp"

#include <cmath>
#include <sstream>

namespace kiln::cli {
namespace {

constexpr double kFarthest = 1e12;
constexpr std::uint32_t kMostLaps = 1'000'000;
constexpr double kLongestBudget = 60;  // in seconds

std::optional<double> parse_coordinate(const std::string& text) {
  const std::optional<double> number = parse_number<double>(text);
  return number && std::abs(*number) <= kFarthest ? number : std::nullopt;
}

std::optional<DVec3> parse_point(const std::string& text) {
  const std::size_t comma = text.find(',');
  const std::optional<double> x = parse_coordinate(text.substr(0, comma));
  const std::optional<double> z = parse_coordinate(comma != std::string::npos ? text.substr(comma + 1) : "");
  return x && z ? std::optional(DVec3(*x, 0, *z)) : std::nullopt;
}

std::vector<DVec3> parse_points(const std::string& text) {
  std::vector<DVec3> points;
  std::istringstream words(text);
  std::string word;
  while (words >> word) {
    const std::optional<DVec3> point = parse_point(word);
    if (!point) throw CLI::ValidationError(R"(--route takes points such as "0,0 640,-64", not )" + in_quotes(word));
    points.push_back(*point);
  }
  if (points.empty()) throw CLI::ValidationError("--route needs at least one point");
  return points;
}

CLI::Option* add_positive(CLI::App& app, const std::string& name, std::optional<double>& number,
                          const std::string& help) {
  const auto parse = [name, &number](const std::string& text) {
    number = parse_coordinate(text);
    if (number.value_or(0) <= 0)
      throw CLI::ValidationError(name + " takes a number above 0 and up to 1e12, not " + in_quotes(text));
  };
  return app.add_option_function<std::string>(name, parse, help);
}

}  // namespace

void add_origin(CLI::App& app, DVec3& origin) {
  const auto parse = [&origin](const std::string& text) {
    const std::optional<DVec3> point = parse_point(text);
    if (!point) throw CLI::ValidationError("--origin takes a point such as 100000,-2500, not " + in_quotes(text));
    origin = *point;
  };
  app.add_option_function<std::string>("--origin", parse, "Count positions from this point, to be precise near it")
      ->type_name("X,Z");
}

CLI::Option* add_flight(CLI::App& app, FlyOptions& options) {
  const auto set_route = [&options](const std::string& text) { options.route = parse_points(text); };
  CLI::Option* fly = app.add_flag("--fly", options.is_on, "Stream the scene around a flying viewer, and report");
  fly->group("Flying");
  for (CLI::Option* option : {
           app.add_option_function<std::string>("--route", set_route, "A lap's corners; by default it sweeps all cells")
               ->type_name("\"X,Z ...\""),
           add_positive(app, "--speed", options.speed, "Metres a second; by default the radius, or a lap a minute")
               ->type_name("M/S"),
           add_positive(app, "--radius", options.radius, "Metres within which cells load; by default four cells")
               ->type_name("M"),
           add_number(app, "--laps", options.laps, kMostLaps, "By default 1, or as many as --frames takes")
               ->type_name("N"),
           add_number(app, "--budget", options.budget_seconds, kLongestBudget,
                      "Seconds for streaming in a frame; by default 0.0005")
               ->type_name("S"),
           add_size(app, "--memory", options.memory, "The budget for sections and assets; by default none"),
           app.add_option("--group", options.groups, "Switch this group on; may be repeated")
               ->check(refuse_empty)
               ->allow_extra_args(false)
               ->type_name("NAME"),
           add_positive(app, "--shift-origin", options.origin_leash, "Move the origin to a viewer this far from it")
               ->type_name("M"),
           app.add_flag("--json", options.json, "Print the report as one JSON object"),
       }) {
    option->needs(fly)->group("Flying");
  }
  return fly;
}

}  // namespace kiln::cli
