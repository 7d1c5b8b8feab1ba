// The kinds of option that several commands take, each with its checks. Only this folder sees CLI11, which is slow to
// compile. A value's type name also says how shells complete it: see completion_arguments.cpp.
#pragma once

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "baked_output.hpp"
#include "cache_choice.hpp"
#include "console/wording.hpp"
#include "kiln/baker/bake.hpp"
#include "parse_number.hpp"
#include "parse_size.hpp"

namespace kiln::cli {

// Stricter than CLI11, which reads 010 as 8 and lets NaN pass a range check. `number` may be optional.
template <class Number, class Destination>
CLI::Option* add_number(CLI::App& app, const std::string& name, Destination& number, Number most,
                        const std::string& help) {
  const auto parse = [name, &number, most](const std::string& text) {
    const std::optional<Number> parsed = parse_number<Number>(text);
    number = parsed.value_or(0);
    if (parsed && *parsed >= 0 && *parsed <= most) return;
    throw CLI::ValidationError(fmt::format("{} takes a {} from 0 to {}, not {}", name.substr(0, name.find(',')),
                                           std::is_integral_v<Number> ? "whole number" : "number", most,
                                           in_quotes(text)));
  };
  return app.add_option_function<std::string>(name, parse, help);
}

// As CLI11's checks, these give the problem, or nothing. Only an output may be "-".
std::string refuse_empty(const std::string& text);
std::string path_problem(const std::string& text);
std::string output_problem(const std::string& text);

template <class Path>
CLI::Option* add_path(CLI::App& app, const std::string& name, Path& path, const std::string& help) {
  return app.add_option(name, path, help)->check(path_problem)->type_name("PATH");
}

// -o, for a file that may be standard output.
CLI::Option* add_output(CLI::App& app, std::filesystem::path& path, const std::string& help);

CLI::Option* add_choice(CLI::App& app, const std::string& name, const std::vector<std::string>& choices,
                        const std::function<void(const std::string&)>& set, const std::string& help);

template <class Size>
CLI::Option* add_size(CLI::App& app, const std::string& name, Size& size, const std::string& help) {
  const auto parse = [name, &size](const std::string& text) {
    size = parse_size(text, name.substr(0, name.find(',')));
  };
  return app.add_option_function<std::string>(name, parse, help)->type_name("SIZE");
}

CLI::Option* add_wait(CLI::App& app, const std::string& name, const std::function<void(std::chrono::milliseconds)>& set,
                      const std::string& help);
CLI::Option* add_cache_folder(CLI::App& app, CacheChoice& cache);
CLI::Option* add_remote_wait(CLI::App& app, CacheChoice& cache);
void add_jobs(CLI::App& app, unsigned& jobs);
void add_selection(CLI::App& app, baker::Selection& selection, const std::string& files);
void add_root(CLI::App& app, std::filesystem::path& root);
CLI::Option* add_target(CLI::App& app, std::string& target);
void add_baked(CLI::App& app, BakedAddress& baked);
void add_address(CLI::App& app, SceneAddress& address, const std::string& help = "Which scene, if there are several");

}  // namespace kiln::cli
