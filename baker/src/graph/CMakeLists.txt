target_sources(kiln_baker PRIVATE
  codec.cpp
  evaluation.cpp
  explanation.cpp
  memory_budget.cpp
  once.cpp
  payload_store.cpp
  recent_records.cpp
  record.cpp
  recording.cpp
  snapshot.cpp
  step_context.cpp
  step_graph.cpp
  wait.cpp)
