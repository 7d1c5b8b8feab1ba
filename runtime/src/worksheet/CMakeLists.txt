target_sources(kiln_runtime PRIVATE
  advice.cpp census.cpp change_finder.cpp draw_up.cpp figures.cpp ledger.cpp recorder.cpp worksheet.cpp
  worksheet_json.cpp worksheet_text.cpp)
