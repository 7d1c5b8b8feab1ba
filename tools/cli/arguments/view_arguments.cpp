#include "arguments/view_arguments.hpp"

#include "view_options.hpp"

namespace kiln::cli {

void describe(CLI::App& app, ViewCommand& command) {
  app.description("Show a scene in a window, or write a picture of it");
  app.footer(R"(It starts kiln-view, which needs OpenGL 4.3. The window lists its keys, and takes each new bake of OUT.

Examples:
  kiln view baked
  kiln view baked --screenshot level.png --size 1920x1080
  kiln view baked --scene knight --clip Walk)");
  add_path(app, "OUT", command.baked, "A folder that `kiln bake` wrote, or a pack")->required();
  for (const ViewOption& option : view_options()) {
    const std::string name(option.name);
    const std::string help(option.help);
    const auto pass_flag = [&command, name] { command.options.push_back(name); };
    const auto pass_values = [&command, name](const std::vector<std::string>& values) {
      for (const std::string& value : values) command.options.push_back(fmt::format("{}={}", name, value));
    };
    if (option.value_name.empty()) {
      app.add_flag_callback(name, pass_flag, help);
    } else {
      app.add_option_function<std::vector<std::string>>(name, pass_values, help)
          ->type_name(std::string(option.value_name))
          ->expected(1)
          ->allow_extra_args(false)
          ->take_all();
    }
  }
}

}  // namespace kiln::cli
