#include "schema/generate_cpp.hpp"

#include <algorithm>
#include <set>

#include "schema/generate/cpp_blobs.hpp"
#include "schema/generate/cpp_components.hpp"
#include "schema/generate/cpp_text.hpp"
#include "schema/generate/header_plan.hpp"
#include "schema/generate/macro_guards.hpp"
#include "schema/model.hpp"

namespace kiln::baker {
namespace {

struct Contents {
  std::vector<const EnumType*> enums;
  std::vector<const Compound*> structs;
  std::vector<const Compound*> components;
  std::vector<const Compound*> tables;
};

std::vector<Contents> contents_of(const SchemaModel& model, std::span<const HeaderPlan> plans) {
  std::vector<Contents> all(plans.size());
  for (const EnumType& type : model.enums) all[plans[type.file].home].enums.push_back(&type);
  for (const Compound& compound : model.compounds) {
    Contents& contents = all[plans[compound.file].home];
    if (compound.role == Role::Struct) contents.structs.push_back(&compound);
    if (compound.role == Role::Component) contents.components.push_back(&compound);
    if (compound.role == Role::BlobTable) contents.tables.push_back(&compound);
  }
  return all;
}

void write_includes(const HeaderPlan& plan, const Contents& contents, CppText& out) {
  for (const std::string_view name : {"array", "cstddef", "cstdint", "limits", "type_traits"})
    out.line("#include <{}>", name);
  out.gap();
  std::set<std::string> includes = plan.includes;
  includes.insert({"kiln/field_types.hpp", "kiln/layout.hpp", "kiln/math.hpp"});
  if (!contents.tables.empty()) includes.insert({"kiln/blob_view.hpp", "kiln/blob_writer.hpp"});
  for (const std::string& path : includes) out.line("#include \"{}\"", path);
}

void write_definitions(const Schemas& schemas, const Contents& contents, CppText& out) {
  for (const EnumType* type : contents.enums) write_enum(*type, out);
  for (const Compound* compound : contents.structs) write_struct(*compound, out);
  for (const Compound* compound : contents.components) write_struct(*compound, out);
  write_blob_tables(contents.tables, out);
  for (const Compound* compound : contents.components) {
    write_component_traits(*compound, schemas.find_component(compound->full_name)->layout, out);
  }
  for (const Compound* compound : contents.tables) {
    if (compound->has("blob")) write_blob_traits(*compound, out);
  }
  out.enter("");
}

std::string header_text(const Schemas& schemas, const SchemaFile& file, const HeaderPlan& plan,
                        const Contents& contents) {
  CppText out;
  out.comment("// ",
              fmt::format("{} from {}. Change that file, not this one.", kGeneratedHeaderStart.substr(3), file.path));
  out.line("// NOLINTBEGIN\n// clang-format off\n#pragma once\n");
  write_includes(plan, contents, out);
  out.line("\nstatic_assert(kiln::detail::kGeneratedCodeVersion == {}, \"run this Kiln's `kiln generate` again\");",
           kiln::detail::kGeneratedCodeVersion);
  // Layouts name only the members that differ from their defaults, which -Wextra objects to.
  out.line("\n#ifdef __GNUC__\n#pragma GCC diagnostic push");
  out.line("#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\n#endif");
  CppText definitions;
  write_definitions(schemas, contents, definitions);
  const std::string code = definitions.finish();
  out.append(file.builtin ? code : with_macro_guards(code));
  out.line("#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif\n// NOLINTEND");
  return out.finish();
}

std::vector<GeneratedFile> generate(const Schemas& schemas, bool builtin) {
  const SchemaModel& model = schemas.model();
  const std::vector<HeaderPlan> plans = plan_headers(model);
  const std::vector<Contents> contents = contents_of(model, plans);
  std::vector<GeneratedFile> files;
  for (std::size_t index = 0; index < plans.size(); ++index) {
    const SchemaFile& file = model.files[index];
    if (file.builtin == builtin)
      files.push_back({plans[index].path, header_text(schemas, file, plans[index], contents[index])});
  }
  std::ranges::sort(files, {}, &GeneratedFile::path);
  return files;
}

}  // namespace

std::vector<GeneratedFile> generate_cpp(const Schemas& schemas) {
  return generate(schemas, false);
}

std::vector<GeneratedFile> generate_builtin_cpp(const Schemas& schemas) {
  return generate(schemas, true);
}

}  // namespace kiln::baker
