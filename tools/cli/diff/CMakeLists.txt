target_sources(
  kiln_cli
  PRIVATE change_groups.cpp
          change_words.cpp
          compare_baked.cpp
          compare_files.cpp
          compare_folders.cpp
          compare_resolved.cpp
          diff_json.cpp
          diff_markdown.cpp
          diff_operand.cpp
          diff_text.cpp
          final_values.cpp
          git_driver.cpp)
