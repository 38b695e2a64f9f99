target_sources(
  cuda-arch-auto
  PRIVATE advice.cpp inspect.cpp inspect_json.cpp inspect_text.cpp judge.cpp
)
target_link_libraries(cuda-arch-auto PRIVATE cuda-arch-auto-reader)
